export interface Watcher {
    /** Sees the events up to the first output, before the caller has the stream. What it throws can still be retried. */
    early(event: unknown): void;
    each(event: unknown): void;
}
/** Waits for a stream's first output, and returns the same kind of stream. Anything else comes back as it is. */
export declare function watch(response: unknown, watcher: Watcher): Promise<unknown>;
