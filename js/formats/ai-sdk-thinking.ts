// The AI SDK's providers for Claude add the thinking budget to `maxOutputTokens`.
import { providersOf } from "./ai-sdk-parts.js";
import type { Format } from "./format.js";
import { type Fields, valueAt } from "./shape.js";

/** What the provider takes where thinking is turned on without a budget. */
const DEFAULT_BUDGET = 1024;

/** Each place in `providerOptions` that sets a budget, in Anthropic's spelling or in Bedrock's. */
const settingsOf = (body: Fields) =>
  providersOf(body).flatMap(([provider, options]) =>
    ["thinking", "reasoningConfig"].flatMap((field) => {
      const setting = options?.[field] as Fields;
      return valueAt(setting, "type") === "enabled" ? [{ provider, options, field, setting }] : [];
    }),
  );

export function addedThinking(body: Fields): number | undefined {
  const budgets = settingsOf(body).map(({ setting }) => Number(setting.budgetTokens) >>> 0 || DEFAULT_BUDGET);
  return budgets.length > 0 ? Math.max(...budgets) : undefined;
}

export const withOutputLimit: Format["withOutputLimit"] = (body, tokens, vendor, fit) => {
  const requested = vendor === "anthropic" && addedThinking(body);
  if (!requested) return { ...body, maxOutputTokens: tokens };
  const budgetTokens = fit?.(requested);
  const providerOptions = { ...(body.providerOptions as Fields) };
  for (const { provider, options, field, setting } of settingsOf(body))
    providerOptions[provider] = budgetTokens
      ? { ...options, [field]: { ...setting, budgetTokens } }
      : { ...options, [field]: { type: "disabled" } };
  return { ...body, providerOptions, maxOutputTokens: tokens - (budgetTokens ?? 0) };
};
