import { type ErrorCode } from "../error.js";
type Replacer = (key: string, value: unknown) => unknown;
/** Serialises a value for the core, whose JSON parser rejects half a surrogate pair. */
export declare function toJson(value: unknown, field: string, code: ErrorCode, replacer?: Replacer): string;
export {};
