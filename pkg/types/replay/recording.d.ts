import { type FormatName } from "../formats/index.js";
import { type Fields } from "../formats/shape.js";
/** A saved conversation. */
export interface Recording {
    format: FormatName;
    /** A request body that holds all of it. */
    body: Fields;
    /** For a file of several requests: which one was read, in a sentence. */
    note?: string;
}
/** The field that holds a request's conversation, if it is one. */
export declare const conversationField: (body: Fields) => string | undefined;
/**
 * Reads a request body, a message array, a list of requests or a coding agent's session log, as JSON
 * or JSON Lines. It recognises the format unless given one.
 */
export declare function readRecording(text: string, format?: FormatName): Recording;
