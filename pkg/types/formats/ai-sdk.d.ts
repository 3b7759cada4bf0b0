import type { Format } from "./format.js";
/** The AI SDK: the options of `generateText` and `streamText`, or those that reach a model's `doGenerate`. */
export declare const aiSdk: Format;
