import { type WasmSources } from "./sources.js";
/** Every module as a lazily imported chunk of JavaScript, which no bundler can lose. */
export declare const embedded: WasmSources;
/**
 * A module that is nearly all data, kept apart from its code and uncompressed. Inflating the data,
 * or passing it through the compiler, would take longer than the rest of its start-up.
 */
export interface Image {
    code: string;
    /** Where in memory the parts go, end to end. */
    offset: number;
    parts: string[];
}
