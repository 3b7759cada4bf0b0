import { ContextfoldError } from "../error.js";
import type { FormatName } from "../formats/index.js";
import { type Fields } from "../formats/shape.js";
export declare function unreadable(problem: string, cause?: unknown): ContextfoldError;
/** `field` is the one that holds the conversation. */
export declare function recognise(body: Fields, field: string): FormatName;
