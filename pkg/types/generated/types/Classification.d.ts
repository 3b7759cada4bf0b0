import type { ErrorKind } from "./ErrorKind.js";
/**
 * An error's meaning.
 */
export type Classification = {
    /**
     * Why the request failed.
     */
    kind: ErrorKind;
    /**
     * The window for `context_overflow`, or the output cap for `max_tokens`, if stated.
     */
    limit?: number;
    /**
     * What passed that limit, reserved output included, if stated.
     */
    requested?: number;
    /**
     * How long the provider asks to be left alone.
     */
    retryAfterMs?: number;
};
