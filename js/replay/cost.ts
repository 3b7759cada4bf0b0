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
export function inputCost(
  turns: readonly CostedTurn[],
  { read, write }: CachePricing,
): { compacted: number; uncompacted: number } {
  const price = (tokens: number, cached: number): number => {
    const hits = Math.min(tokens, cached);
    return hits * read + (tokens - hits) * write;
  };
  const cost = { compacted: 0, uncompacted: 0 };
  let previous = { tokens: 0, uncompacted: 0 };
  for (const turn of turns.filter(({ error }) => !error)) {
    const { tokens, uncompacted, breakdown, compaction } = turn;
    const cached = compaction ? Math.min(previous.tokens, breakdown.system + breakdown.tools) : previous.tokens;
    if (compaction?.tiers.includes("summary")) cost.compacted += previous.tokens * read;
    cost.compacted += price(tokens, cached);
    cost.uncompacted += price(uncompacted, previous.uncompacted);
    previous = turn;
  }
  return cost;
}
