import type { CallbackOptions, MaybePromise } from "../abort.js";
import { ContextfoldError, expect } from "../error.js";

/** What follows the server's address in the URL of its API, or of one endpoint. */
const API_PATH = /(\/api|\/v[01]|\/api\/v[01])(\/(chat|(chat\/)?completions|generate|responses|messages|models))?$/i;

/** A window in tokens, with the output cap if there is one, or nothing when the server does not say. */
export type Discovered = number | { contextWindow: number; maxOutputTokens?: number } | undefined;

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
export function discoverer(
  usualUrl: string,
  find: (id: string, ask: Ask) => Promise<Discovered>,
): (options?: DiscoverOptions) => (id: string, options?: Partial<CallbackOptions>) => Promise<Discovered> {
  return ({ baseUrl = usualUrl, fetch: send = (url: string, init: RequestInit) => fetch(url, init), headers } = {}) => {
    const root = rootOf(baseUrl);
    expect(typeof send === "function", "fetch", "a function");

    return (id, { signal } = {}) =>
      find(id, async (path, body) => {
        const sent = new Headers(headers);
        if (body) sent.set("content-type", "application/json");
        const response = await send(root + path, {
          ...(body && { method: "POST", body: JSON.stringify(body) }),
          headers: Object.fromEntries(sent),
          signal: signal ?? null,
          // A redirect would take a key in a custom header to another origin.
          redirect: "manual",
        });
        return readReply(response, `asking for the window of ${id}: ${path}`);
      });
  };
}

/** The server's own address, from any of those that people give to a client. */
function rootOf(baseUrl: string | URL): string {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  const isUsable = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
  expect(isUsable, "baseUrl", "a URL that starts with http:// or https://, with no password in it");
  const { origin, pathname } = url as URL;
  return origin + pathname.replace(/\/+$/, "").replace(API_PATH, "");
}

async function readReply<Reply>(response: Response, question: string): Promise<Reply | undefined> {
  const { ok, status } = response;
  const failure = (answer: string) =>
    new ContextfoldError("model_failed", `${question} answered ${answer}`, { status });
  if (!ok) {
    await response.body?.cancel();
    if (status === 404) return undefined;
    throw failure(`${status}`);
  }
  const text = await response.text();
  try {
    return JSON.parse(text);
  } catch {
    throw failure("with something other than JSON; check baseUrl");
  }
}

/** The least of the figures that a server gave. Servers write 0 or null for "unknown". */
export function least(...figures: unknown[]): number | undefined {
  const known = figures.filter((figure): figure is number => Number.isInteger(figure) && Number(figure) > 0);
  return known.length > 0 ? Math.min(...known) : undefined;
}

export function sameId(listed: string | undefined, id: string): boolean {
  return listed?.toLowerCase() === id.toLowerCase();
}
