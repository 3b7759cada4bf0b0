import type { CallbackOptions, MaybePromise } from "../abort.js";
import { ContextfoldError, expect } from "../error.js";

/** A window in tokens, with the output cap if there is one, or nothing when the server does not say. */
export type Discovered = number | { contextWindow: number; maxOutputTokens?: number } | undefined;

/** Asks the server of model `id` which window it serves. */
export type Discover = (id: string, options: CallbackOptions) => MaybePromise<Discovered>;

export interface DiscoverOptions {
  /** With or without `/v1`. Default: the server's usual address. */
  baseUrl?: string | URL | undefined;
  /** Default: the global `fetch`. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /** Sent with each request, such as `{ authorization }`. */
  headers?: RequestInit["headers"];
}

/** Gets a path, or posts `body` to it. Resolves to nothing where the server has no such route or model. */
type Ask = <Reply>(path: string, body?: object) => Promise<Reply | undefined>;

/** Makes a `discover…` helper from a server's usual address and the way to question it. */
export function discoverer(
  usualUrl: string,
  find: (id: string, ask: Ask) => Promise<Discovered>,
): (options?: DiscoverOptions) => (id: string, options?: Partial<CallbackOptions>) => Promise<Discovered> {
  return ({ baseUrl = usualUrl, fetch: send = (url: string, init: RequestInit) => fetch(url, init), headers } = {}) => {
    expect(/^https?:\/\/[^@/]+(\/|$)/i.test(`${baseUrl}`), "baseUrl", "an http or https URL with no password in it");
    expect(typeof send === "function", "fetch", "a function");
    const root = `${baseUrl}`.replace(/(\/api)?(\/v[01])?\/*$/, "");

    return (id, { signal } = {}) =>
      find(id, async (path, body) => {
        const init: RequestInit = body ? { method: "POST", body: JSON.stringify(body) } : {};
        const sent = new Headers(headers);
        if (body) sent.set("content-type", "application/json");
        // A redirect would take a key in a custom header to another origin.
        const response = await send(root + path, {
          ...init,
          headers: Object.fromEntries(sent),
          signal: signal ?? null,
          redirect: "manual",
        });
        const { ok, status } = response;
        if (ok) return response.json();
        await response.body?.cancel();
        if (status === 404) return undefined;
        throw new ContextfoldError("model_failed", `asking for the window of ${id}: ${path} answered ${status}`, {
          status,
        });
      });
  };
}

/** The least of the figures that a server gave. Servers write 0 or null for "unknown". */
export function least(...figures: unknown[]): number | undefined {
  const known = figures.filter((figure): figure is number => Number.isInteger(figure) && Number(figure) > 0);
  return known.length > 0 ? Math.min(...known) : undefined;
}

export function sameId(listed: string | undefined, id: string): boolean {
  return listed?.toLowerCase() === id.toLowerCase();
}
