import { type FormatName } from "../formats/index.js";
import { type Fields } from "../formats/shape.js";
/** A saved conversation. */
export interface Recording {
    format: FormatName;
    /** A request body that holds all of it. */
    body: Fields;
}
/** Reads a request body, a message array or JSON Lines, and recognises the format unless given one. */
export declare function readRecording(text: string, format?: FormatName): Recording;
