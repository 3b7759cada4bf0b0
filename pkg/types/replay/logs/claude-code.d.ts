import { type Fields } from "../../formats/shape.js";
export declare function readClaudeCode(entries: Fields[]): Fields | undefined;
