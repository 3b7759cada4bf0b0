import type { StopReason } from "./StopReason.js";
/**
 * What to do with a reply.
 */
export type Move = {
    /**
     * Whether to answer its calls.
     */
    answer: boolean;
    /**
     * The answer to give each of them, instead of running it.
     */
    refusal?: string;
    /**
     * Set when the loop ends after that.
     */
    stopReason?: StopReason;
};
