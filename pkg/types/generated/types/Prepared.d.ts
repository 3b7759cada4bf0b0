import type { Compaction } from "./Compaction.js";
import type { Segment } from "./Segment.js";
import type { Serving } from "./Serving.js";
/**
 * A request that is ready to send.
 */
export type Prepared = {
    /**
     * The model that it is for.
     */
    model: Serving;
    /**
     * How to build its messages.
     */
    layout: Array<Segment>;
    /**
     * A lower output limit, where the one it has would not fit.
     */
    outputLimit?: number;
    /**
     * Its predicted input size.
     */
    tokens: number;
    /**
     * The threshold for the model that will serve it.
     */
    threshold: number;
    /**
     * The compaction that ran, if one did.
     */
    compaction?: Compaction;
};
