import type { Format } from "./format.js";
/** OpenAI's Chat Completions API, and the many endpoints that imitate it. */
export declare const openaiChat: Format;
