import type { Format } from "./format.js";
/** Gemini's `generateContent`: the REST body, or the SDK's `{ model, contents, config }`. */
export declare const gemini: Format;
