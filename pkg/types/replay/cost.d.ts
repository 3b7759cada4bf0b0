import type { Turn } from "./replay.js";
/** What a provider's prompt cache charges, as multiples of the plain input price. */
export interface CachePricing {
    read: number;
    write: number;
}
export type CostedTurn = Pick<Turn, "tokens" | "uncompacted" | "breakdown" | "compaction" | "error">;
/**
 * What a replay's input costs, with and without compaction, in tokens at the plain input price.
 *
 * Each request reads the one before it from the cache and writes the rest, and the cache never expires.
 * After a compaction only the tools and the system prompt are read. A summary reads the previous request once more.
 * Turns that cannot fit are left out of both figures.
 */
export declare function inputCost(turns: readonly CostedTurn[], { read, write }: CachePricing): {
    compacted: number;
    uncompacted: number;
};
