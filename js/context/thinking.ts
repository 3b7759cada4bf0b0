import type { BudgetPath, Format } from "../formats/format.js";
import { type Fields, valueAt, without } from "../formats/shape.js";
import type { Engine } from "../wasm/engine.js";

/** `settings` with the thinking budget, if they have one, that the core allows under `outputLimit`. @internal */
export function withThinkingFitted(
  engine: Engine,
  settings: Fields,
  [field, key]: BudgetPath,
  outputLimit: number,
): Fields {
  const requested = valueAt(settings[field], key);
  if (typeof requested !== "number" || requested <= 0) return settings;
  const budget = engine.thinkingBudget(requested, outputLimit);
  if (budget === undefined) return without(settings, field);
  return { ...settings, [field]: { ...(settings[field] as Fields), [key]: budget } };
}

export function thinkingBudgetOf({ thinkingBudgets = [] }: Format, body: Fields): number | undefined {
  return thinkingBudgets.map(([field, key]) => Number(valueAt(body[field], key)) >>> 0).find(Boolean);
}
