import { ContextfoldError } from "./error.js";

/** The last argument of every asynchronous call. */
export interface CallOptions {
  signal?: AbortSignal | undefined;
}

/** What every callback receives. The signal aborts when the result is no longer wanted. */
export interface CallbackOptions {
  signal: AbortSignal;
}

export type MaybePromise<T> = T | PromiseLike<T>;

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new ContextfoldError("aborted", "the call was aborted", {}, signal.reason);
}

/**
 * Awaits a callback, but no longer than the caller's signal and the time limit allow, even when
 * the callback ignores its own signal. A time-out rejects with a `TimeoutError`.
 */
export async function bounded<T>(
  callback: (options: CallbackOptions) => MaybePromise<T>,
  signal: AbortSignal | undefined,
  timeoutMs?: number,
): Promise<T> {
  throwIfAborted(signal);
  const controller = new AbortController();
  let reject: (reason: unknown) => void;
  const stopped = new Promise<never>((_, rejects) => {
    reject = rejects;
  });
  // Not a listener on the controller: in workerd, all that one refers to outlasts a collection.
  const stop = (reason: unknown): void => {
    reject(reason);
    controller.abort(reason);
  };
  const forward = (): void => stop(signal?.reason);
  const expire = (): void => stop(new DOMException(`timed out after ${timeoutMs} ms`, "TimeoutError"));
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  signal?.addEventListener("abort", forward);
  try {
    return await Promise.race([stopped, (async () => callback({ signal: controller.signal }))()]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", forward);
    throwIfAborted(signal);
  }
}

export async function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapse = (resolve: (nothing: undefined) => void): void => {
    timer = setTimeout(resolve, ms, undefined);
  };
  await bounded(() => new Promise(elapse), signal).finally(() => clearTimeout(timer));
}
