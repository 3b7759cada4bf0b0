import { type Fields } from "../../formats/shape.js";
/** A session is one document with `messages`, or lines that add a message, repeat it or `$set` them all. */
export declare function readGeminiCli(entries: Fields[]): Fields | undefined;
