// How figures and the package's own terms are written.
import type { Breakdown, Explanation, Tier } from "contextfold";

const format = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat("en", options).format;

export const number = format({ maximumFractionDigits: 0 });
export const brief = format({ notation: "compact", maximumSignificantDigits: 3 });
export const percent = format({ style: "percent" });
export const dollars = format({ style: "currency", currency: "USD" });

export const counted = (count: number, one: string, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function change(from: number, to: number): string {
  const share = from > 0 ? Math.abs(to - from) / from : 0;
  if (share < 0.005) return "the same";
  return to < from ? `${percent(Math.min(share, 0.99))} less` : `${percent(share)} more`;
}

/** From the bottom of a stack to its top. Each has a colour variable of the same name. */
export const KINDS = Object.entries({
  system: "System",
  tools: "Tool definitions",
  notes: "Notes",
  user: "User",
  assistant: "Assistant",
  reasoning: "Reasoning",
  media: "Images",
  toolCalls: "Tool calls",
  toolResults: "Tool results",
} satisfies Record<keyof Breakdown, string>) as [keyof Breakdown, string][];

export const TIERS: Record<Tier, { name: string; does: string }> = {
  summary: { name: "Summary", does: "The model's summary replaces the old messages." },
  stubs: { name: "Stubs", does: "Old tool results and large arguments become short stubs." },
  images: { name: "Images", does: "Old images and documents become placeholders." },
  local: { name: "Local summary", does: "An on-device summariser shortens long old messages." },
  prune: { name: "Prune", does: "The middle becomes one digest, built without a model." },
};

export const WINDOW_SOURCES: Record<Explanation["windowSource"], string> = {
  learned: "learned from the server",
  host: "set by you",
  discovered: "reported by the server",
  table: "from the table of models",
  family: "from the model's family",
  default: "assumed, as the model is unknown",
};
