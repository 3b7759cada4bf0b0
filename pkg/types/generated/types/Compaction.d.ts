import type { CompactionReason } from "./CompactionReason.js";
import type { Tier } from "./Tier.js";
import type { TierSaving } from "./TierSaving.js";
/**
 * What one compaction did.
 */
export type Compaction = {
    /**
     * Why it ran.
     */
    reason: CompactionReason;
    /**
     * The tiers that made the request smaller, in the order they ran.
     */
    tiers: Array<Tier>;
    /**
     * What each of them saved.
     */
    savings: Array<TierSaving>;
    /**
     * The size of the request before, in tokens.
     */
    before: number;
    /**
     * Its size after.
     */
    after: number;
};
