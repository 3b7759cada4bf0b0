import type { Format } from "./format.js";
/** OpenAI's Responses API. Each item of `input` counts as a message. */
export declare const openaiResponses: Format;
