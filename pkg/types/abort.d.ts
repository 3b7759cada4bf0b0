/** The last argument of every asynchronous call. */
export interface CallOptions {
    signal?: AbortSignal | undefined;
}
/** What every callback receives. The signal aborts when the result is no longer wanted. */
export interface CallbackOptions {
    signal: AbortSignal;
}
export type MaybePromise<T> = T | PromiseLike<T>;
export declare function throwIfAborted(signal: AbortSignal | undefined): void;
/**
 * Awaits a callback, but no longer than the caller's signal and the time limit allow, even when
 * the callback ignores its own signal. A time-out rejects with a `TimeoutError`.
 */
export declare function bounded<T>(callback: (options: CallbackOptions) => MaybePromise<T>, signal: AbortSignal | undefined, timeoutMs?: number): Promise<T>;
export declare function sleep(ms: number, signal: AbortSignal | undefined): Promise<void>;
