import type { Part, Role } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { CoreConversation } from "../generated/core.js";
import type { Position } from "../generated/types/Position.js";
import type { Engine } from "../wasm/engine.js";
export interface Reader {
    read(item: Fields, index: number): {
        role: Role;
        parts: Part[];
    };
    /** Where the item is in the request body. */
    path(index: number): string;
}
/** Keeps one of the core's ledgers in step with a list, reading only the items that changed. */
export declare class Tracker {
    #private;
    constructor(engine: Engine, core: CoreConversation, list: "header" | "history");
    sync(items: unknown[], reader: Reader): void;
    /** Differs after each change to the item. */
    version(index: number): unknown;
    /** The text that the core measured, even if the caller has edited the message since. */
    text({ message, part }: Position): string;
}
/** Reads the caller's value at `path`, turning any fault in it into an error that names the field. */
export declare function reading<T>(path: string, read: () => T): T;
