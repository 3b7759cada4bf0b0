import type { Visit } from "./format.js";
import { type Fields } from "./shape.js";
export declare function walkMessage(message: Fields, visit: Visit): Fields;
/** Where Gemini's compatible endpoint signs a call. */
export declare const signatureOf: ({ extra_content: extra }: Fields) => unknown;
