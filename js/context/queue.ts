import type { AsyncLocalStorage } from "node:async_hooks";
import { bounded, type MaybePromise } from "../abort.js";

/** Runs a context's calls one at a time, and can tell a call made by one of its own callbacks. */
export class Queue {
  #last: Promise<unknown> | undefined;
  #isInCallback = false;
  /** How many of `run`'s callbacks are under way where they cannot be followed. */
  #unfollowed = 0;
  /** A token for each callback that has not settled. Work that one leaves behind is no longer its own. */
  readonly #callbacks = new Set<unknown>();
  #scope: AsyncLocalStorage<unknown> | undefined;

  /** Whether the caller is one of our callbacks. Waiting for its turn would then be a deadlock. */
  get isReentered(): boolean {
    return this.#isInCallback || this.#unfollowed > 0 || this.#callbacks.has(this.#scope?.getStore());
  }

  async run<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    const previous = this.#last;
    const result = previous ? bounded(() => previous, signal).then(work) : work();
    const last = Promise.allSettled([previous, result]);
    this.#last = last;
    try {
      return await result;
    } finally {
      if (this.#last === last && !signal?.aborted) this.#last = undefined;
    }
  }

  /**
   * Calls the host. Where the runtime can follow a callback past its awaits, so does `isReentered`;
   * elsewhere it holds until the first await, and the callback's time limit breaks any deadlock.
   */
  async callback<T>(call: () => MaybePromise<T>): Promise<T> {
    const hooks = globalThis.process?.getBuiltinModule?.("node:async_hooks");
    this.#scope ??= hooks && new hooks.AsyncLocalStorage();
    const token = {};
    this.#callbacks.add(token);
    try {
      return await this.#enter(token, call);
    } finally {
      this.#callbacks.delete(token);
      if (this.#callbacks.size === 0) this.#leave();
    }
  }

  /**
   * Calls the host between two turns of `run`. Where that cannot be followed, every call made
   * meanwhile is taken to be the callback's, as the next turn is the loop's own.
   */
  betweenTurns<T>(call: () => Promise<T>): Promise<T> {
    return this.callback(() => {
      if (this.#scope) return call();
      this.#unfollowed++;
      return call().finally(() => this.#unfollowed--);
    });
  }

  #enter<T>(token: object, call: () => T): T {
    const wasInCallback = this.#isInCallback;
    this.#isInCallback = true;
    try {
      return this.#scope ? this.#scope.run(token, call) : call();
    } finally {
      this.#isInCallback = wasInCallback;
    }
  }

  #leave(): void {
    try {
      // While enabled, it slows every promise in Node 20.
      this.#scope?.disable();
    } catch {
      // Workers have nothing to disable, and throw.
    }
  }
}
