import type { CallOptions } from "../abort.js";
import type { Compaction } from "../generated/types/Compaction.js";
import type { Prepared as CorePrepared } from "../generated/types/Prepared.js";
export interface PrepareOptions extends CallOptions {
    /** Compact now, even below the threshold. */
    force?: boolean | undefined;
}
export interface Prepared<Body> {
    /** The body to send. */
    request: Body;
    /** Its predicted input size. */
    tokens: number;
    /** The size above which a request for this model is compacted. */
    threshold: number;
    /** Present only when a compaction ran. */
    compaction?: Compaction;
}
export declare function figuresOf({ tokens, threshold, compaction }: CorePrepared): Omit<Prepared<never>, "request">;
