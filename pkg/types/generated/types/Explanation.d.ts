import type { Breakdown } from "./Breakdown.js";
import type { SizeBasis } from "./SizeBasis.js";
import type { ToolCost } from "./ToolCost.js";
import type { WindowSource } from "./WindowSource.js";
/**
 * An account of the last prepared request.
 */
export type Explanation = {
    /**
     * The model that it was fitted to.
     */
    model: string;
    /**
     * That model's window.
     */
    contextWindow: number;
    /**
     * Where that figure came from.
     */
    windowSource: WindowSource;
    /**
     * The size at which a request is compacted.
     */
    threshold: number;
    /**
     * The request's predicted size.
     */
    tokens: number;
    /**
     * What that figure rests on.
     */
    basis: SizeBasis;
    /**
     * The same tokens, by what they are spent on.
     */
    breakdown: Breakdown;
    /**
     * Calls and results, by tool, in order of first use.
     */
    byTool: Array<ToolCost>;
    /**
     * How many entries the archive has.
     */
    archived: number;
};
