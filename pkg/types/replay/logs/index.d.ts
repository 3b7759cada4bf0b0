import type { Fields } from "../../formats/shape.js";
/** Claude Code's reader comes last, since it takes any log whose entries have a `message`. */
export declare const readLog: (entries: Fields[]) => Fields | undefined;
