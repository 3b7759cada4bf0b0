import type { Format } from "../formats/format.js";
import type { ContextOptions } from "./options.js";
export interface Configuration {
    format: Format;
    timeoutMs: number;
    /** For the core, which checks everything that JSON can carry. */
    json: string;
}
/** Checks the callbacks, and reduces each to whether it was given. */
export declare function configure(options: ContextOptions): Configuration;
