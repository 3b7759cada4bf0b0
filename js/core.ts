import { expect, guard } from "./error.js";
import { failureOf } from "./failure.js";
import type { Classification } from "./generated/types/Classification.js";
import { loadEngine } from "./wasm/engine.js";
import { overText } from "./wasm/text.js";

/** The core's synchronous, stateless functions. */
export interface Core {
  /** The size above which a request is compacted, under default settings. */
  threshold(contextWindow: number, maxOutputTokens?: number): number;
  /** Estimates the tokens in `text`, with no margin. */
  estimateTokens(text: string): number;
  /** Says what a provider's error means. Takes an SDK's error, `{ status, message }`, a response body or a string. */
  classifyError(error: unknown): Classification;
}

export async function loadCore(): Promise<Core> {
  const engine = await loadEngine();
  return {
    threshold: (contextWindow, maxOutputTokens) =>
      engine.threshold(tokens(contextWindow, "contextWindow"), tokens(maxOutputTokens ?? 0, "maxOutputTokens")),
    estimateTokens: overText(engine, engine.estimateInbox),
    classifyError: (error) => guard(() => engine.classify(failureOf(error))),
  };
}

/** WebAssembly would wrap a number that is out of range. */
function tokens(value: number, field: string): number {
  expect(typeof value === "number" && !Number.isNaN(value), field, "a number");
  return Math.min(Math.max(value, 0), 2 ** 32 - 1);
}
