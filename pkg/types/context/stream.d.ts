import type { Format } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
export interface Watcher {
    /** Whether an event comes before the first output. */
    isOpening(event: Fields): boolean;
    /** Sees the events up to the first output, before the caller has the stream. What it throws can still be retried. */
    early(event: unknown): void;
    each(event: unknown): void;
    /** Aborts when the first output is no longer awaited. */
    signal: AbortSignal;
}
/** The whole response that an SDK's streaming helper gathers. Anything else comes back as it is. */
export declare function wholeOf({ finalMethod }: Format, response: unknown): Promise<unknown>;
/** Waits for a stream's first output, and returns the same kind of stream. Anything else comes back as it is. */
export declare function watch(response: unknown, watcher: Watcher): Promise<unknown>;
