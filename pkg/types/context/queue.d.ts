import { type MaybePromise } from "../abort.js";
/** Runs a context's calls one at a time, and can tell a call made by one of its own callbacks. */
export declare class Queue {
    #private;
    /** Whether the caller is one of our callbacks. Waiting for its turn would then be a deadlock. */
    get isReentered(): boolean;
    run<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T>;
    /**
     * Calls the host. Where the runtime can follow a callback past its awaits, so does `isReentered`;
     * elsewhere it holds until the first await, and the callback's time limit breaks any deadlock.
     */
    callback<T>(call: () => MaybePromise<T>): Promise<T>;
    /**
     * Calls the host between two turns of `run`. Where that cannot be followed, every call made
     * meanwhile is taken to be the callback's, as the next turn is the loop's own.
     */
    betweenTurns<T>(call: () => Promise<T>): Promise<T>;
}
