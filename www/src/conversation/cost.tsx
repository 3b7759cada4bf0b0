import { inputCost } from "contextfold/replay";
import { NumberField } from "../ui/fields.tsx";
import { Card, Stat } from "../ui/parts.tsx";
import { change, counted, dollars, number, percent } from "../ui/words.ts";
import type { Point } from "./worker.ts";

export const DEFAULT_PRICES = { perMillion: 3, read: 0.1, write: 1.25 };
type Prices = typeof DEFAULT_PRICES;

export function Totals({ points, prices }: { points: Point[]; prices: Prices }) {
  const last = points.at(-1);
  const sent = points.filter(({ error }) => !error);
  const peak = sent.reduce((highest, { tokens }) => Math.max(highest, tokens), 0);
  const compactions = sent.filter(({ compaction }) => compaction).length;
  const overflow = points.find(({ uncompacted, contextWindow }) => uncompacted > contextWindow);
  const { compacted, uncompacted } = inputCost(points, prices);
  const price = (tokens: number) => dollars((tokens * prices.perMillion) / 1e6);
  const shown = (value: string) => (last ? value : "–");
  return (
    <dl class="stats">
      <Stat label="Largest request" value={shown(number(peak))}>
        {last && `${percent(peak / last.contextWindow)} of the window`}
      </Stat>
      <Stat label="Without compaction" value={shown(number(last?.uncompacted ?? 0))}>
        {last && (overflow ? `overflows at turn ${overflow.turn}` : "still inside the window")}
      </Stat>
      <Stat label="Compactions" value={shown(number(compactions))}>
        {last && `in ${counted(points.length, "turn")}`}
        {sent.length < points.length && <em>, {number(points.length - sent.length)} cannot fit</em>}
      </Stat>
      <Stat label="Estimated input cost" value={shown(price(compacted))}>
        {last && `${change(uncompacted, compacted)}; ${price(uncompacted)} without`}
      </Stat>
    </dl>
  );
}

export function Pricing({ prices, onChange }: { prices: Prices; onChange(prices: Prices): void }) {
  const field = (name: keyof Prices, label: string) => (
    <NumberField
      label={label}
      min={0}
      step="any"
      value={DEFAULT_PRICES[name]}
      placeholder={String(DEFAULT_PRICES[name])}
      onChange={(value = DEFAULT_PRICES[name]) => onChange({ ...prices, [name]: value })}
    />
  );
  return (
    <Card title="Cost assumptions">
      <div class="fields">
        {field("perMillion", "$ per 1M")}
        {field("read", "Read ×")}
        {field("write", "Write ×")}
      </div>
      <p class="hint">
        Example prices: enter your model's. Each request reads the one before it from a cache that never expires, and
        writes the rest. A compaction keeps only the tools and system prompt cached, and a summary reads the request
        once more. Output is not counted. The figure without compaction ignores the window.
      </p>
    </Card>
  );
}
