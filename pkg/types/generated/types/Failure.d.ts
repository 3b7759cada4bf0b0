/**
 * What the host gathered from an error.
 */
export type Failure = {
    /**
     * The HTTP status.
     */
    status?: number;
    /**
     * Its names, codes, messages, bodies and causes, one to a line.
     */
    text: string;
    /**
     * The `Retry-After` header.
     */
    retryAfter?: string;
    /**
     * The `Retry-After-Ms` header.
     */
    retryAfterMs?: string;
    /**
     * The time since 1970, for a `Retry-After` that is a date.
     */
    nowMs?: number;
};
