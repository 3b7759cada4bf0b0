import { loadEngine } from "./wasm/engine.js";
import { overText } from "./wasm/text.js";

/** The core's synchronous, stateless functions. */
export interface Core {
  /** Estimates the tokens in `text`, with no margin. */
  estimateTokens(text: string): number;
}

export async function loadCore(): Promise<Core> {
  const engine = await loadEngine();
  return { estimateTokens: overText(engine, engine.estimateInbox) };
}
