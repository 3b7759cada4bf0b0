import { type Fields } from "./shape.js";
/** Whether a value is made of fields. Bytes, URLs and dates keep their content out of sight. */
export declare const hasFields: (value: unknown) => value is Fields;
/** What a client sends for an object: the result of its `toJSON`, its getters if it has no fields, or itself. */
export declare function opened(object: Fields): unknown;
/** `value` with each object in it `opened`, so that a copy loses nothing. What is plain already is not copied. */
export declare function plain(value: unknown): unknown;
