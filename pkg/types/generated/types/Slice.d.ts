import type { Source } from "./Source.js";
/**
 * A range of a text, in UTF-16 units. The host moves either end back by one rather than split a
 * surrogate pair.
 */
export type Slice = {
    source: Source;
    start: number;
    end: number;
};
