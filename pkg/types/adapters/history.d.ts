import { type Snapshot } from "../context/snapshot.js";
import { type Fields } from "../formats/shape.js";
/** A message as it was when a request had it. */
export interface Seen {
    snapshot: Snapshot;
    texts: string[];
}
/** One request's messages. */
export declare class History {
    #private;
    constructor(body: Fields);
    /** Whether it starts with the texts of `earlier`, and has each of `replies` after them. */
    holds(earlier: Seen[], replies: string[]): boolean;
    from(start: number): Seen[];
}
