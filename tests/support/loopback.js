import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Serves `handle({ url, headers, body }, response)` on a free loopback port until test `t` ends. Resolves to its URL. */
export async function loopback(t, handle) {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    handle({ url: request.url, headers: request.headers, body: body ? JSON.parse(body) : undefined }, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export function reply(response, status, body, headers) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
