import type { CallbackOptions, MaybePromise } from "../abort.js";
/** A window in tokens, with the output cap if there is one, or nothing when the server does not say. */
export type Discovered = number | {
    contextWindow: number;
    maxOutputTokens?: number;
} | undefined;
/** Asks the server of model `id` which window it serves. */
export type Discover = (id: string, options: CallbackOptions) => MaybePromise<Discovered>;
export interface DiscoverOptions {
    /** The server's address, with or without `/v1` or an endpoint's path. Default: the server's usual address. */
    baseUrl?: string | URL | undefined;
    /** Default: the global `fetch`. */
    fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
    /** Sent with each request, such as `{ authorization }`. */
    headers?: RequestInit["headers"];
}
/** Gets a path, or posts `body` to it. Resolves to nothing where the server has no such route or model. */
type Ask = <Reply>(path: string, body?: object) => Promise<Reply | undefined>;
/** Makes a `discover…` helper from a server's usual address and the way to question it. */
export declare function discoverer(usualUrl: string, find: (id: string, ask: Ask) => Promise<Discovered>): (options?: DiscoverOptions) => (id: string, options?: Partial<CallbackOptions>) => Promise<Discovered>;
/** The least of the figures that a server gave. Servers write 0 or null for "unknown". */
export declare function least(...figures: unknown[]): number | undefined;
export declare function sameId(listed: string | undefined, id: string): boolean;
export {};
