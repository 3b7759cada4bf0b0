// Sends a connector's request.
import { byteString } from "../bytes.js";
import { describe } from "../error.js";
import type { HttpRequest } from "../generated/types/HttpRequest.js";
import type { Keep } from "./mcp.js";
import type { Auth, Connector } from "./resources.js";

const MAX_RESPONSE_BYTES = 16 * 2 ** 20;
const BINARY = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/(pdf|zip|gzip|octet-stream))/i;

/** Credentials that JSON can carry. It would make a `Headers` empty, and the request would go without them. */
export function credentialsOf(auth: Auth | undefined): unknown[] {
  return [auth]
    .flat()
    .map((one) =>
      one?.type === "headers" && one.headers instanceof Headers
        ? { ...one, headers: Object.fromEntries(one.headers) }
        : one,
    );
}

export async function send(
  connector: Connector,
  { request, secrets }: { request: HttpRequest; secrets: string[] },
  signal: AbortSignal,
  keep: Keep,
) {
  const { method, url, body } = request;
  // Unbound: browsers and Workers reject a `fetch` that is called as a method.
  const { fetch: fetcher = fetch } = connector;
  const init = { method, headers: Object.fromEntries(request.headers), body, redirect: "manual", signal } as const;
  const response = await Promise.resolve(fetcher(url, init)).catch((error) => {
    // Node says only "fetch failed", and keeps the reason in the cause.
    throw error?.cause ? new Error(`${describe(error)} (${describe(error.cause)})`) : error;
  });
  const contentType = response.headers.get("content-type") ?? "";
  const bytes = await read(response);
  // No list of types is whole, but spreadsheets, archives and the like all hold a zero byte.
  const isBinary = BINARY.test(contentType) || (bytes.includes(0) && !/^text\/|utf-16/i.test(contentType));
  const binary = isBinary ? byteString(bytes) : "";
  const attach = () =>
    secrets.some((secret) => binary.includes(secret)) ? { withheld: true } : { data: keep(btoa(binary)) };
  const content = binary ? attach() : { text: decode(bytes, contentType) };
  return { status: response.status, contentType, ...content, redirect: redirectOf(response, url) };
}

function redirectOf(response: Response, from: string) {
  const location = response.headers.get("location");
  if (location === null || !URL.canParse(location, from)) return undefined;
  const { href, origin } = new URL(location, from);
  return { url: href, origin, isSameOrigin: origin === new URL(from).origin };
}

async function read(response: Response): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > MAX_RESPONSE_BYTES) {
      await reader?.cancel();
      throw new Error(`it answered ${response.status} with more than 16 MiB; ask for less`);
    }
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function decode(bytes: Uint8Array, contentType: string): string {
  // Servers declare encodings that do not exist, such as "binary"; those are read as UTF-8.
  const charset = /charset="?(utf-16\w*|iso-8859-\d+|windows-\d+|shift_jis|euc-\w+|gb\w+|big5)/i.exec(contentType)?.[1];
  return new TextDecoder(charset).decode(bytes);
}
