import { bounded } from "../abort.js";
import { describe } from "../error.js";
import type { Serving } from "../generated/types/Serving.js";
import type { Session } from "./session.js";

/** Asks servers for their models' windows. An answer reaches the core whenever it arrives. */
export class Discovery {
  readonly #session: Session;
  readonly #underWay = new Set<string>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** Starts asking, and waits up to `waitMs` for the answer. Does neither while an earlier question is open. */
  async ask({ index, id }: Serving, waitMs: number, signal: AbortSignal | undefined): Promise<void> {
    const key = `${index} ${id}`;
    if (this.#underWay.has(key)) return;
    this.#underWay.add(key);
    const answered = this.#find(index, id).finally(() => this.#underWay.delete(key));
    await bounded(() => answered, signal, waitMs).catch(() => {});
  }

  async #find(index: number, id: string): Promise<void> {
    const session = this.#session;
    try {
      const found = await session.options.models[index]?.discover?.(id, {
        signal: AbortSignal.timeout(session.timeoutMs),
      });
      if (found == null) return;
      const { contextWindow, maxOutputTokens } =
        typeof found === "number" ? { contextWindow: found, maxOutputTokens: undefined } : found;
      if (!isSize(contextWindow)) throw new TypeError(`${contextWindow} is not a window`);
      session.use((core) =>
        core.discovered(index, id, contextWindow, isSize(maxOutputTokens) ? maxOutputTokens : undefined),
      );
    } catch (error) {
      if (!session.isDisposed) session.use((core) => core.discoveryFailed(id, describe(error)));
    }
    session.report();
  }
}

const isSize = (value: unknown): value is number => typeof value === "number" && value >= 1 && value < 2 ** 32;
