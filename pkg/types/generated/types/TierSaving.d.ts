import type { Tier } from "./Tier.js";
/**
 * What one tier achieved.
 */
export type TierSaving = {
    /**
     * The tier.
     */
    tier: Tier;
    /**
     * The tokens that it took out of the request.
     */
    tokens: number;
};
