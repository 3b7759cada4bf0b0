import type { Env } from "./env.ts";

export { Conversation } from "./conversation.ts";

const ROUTE = /^\/conversations\/([\w-]{1,100})(?:\/archive\/(\w+))?$/;
const MAX_BODY_BYTES = 1_000_000;

const refuse = (status: number, error: string): Response => Response.json({ error }, { status });

export default {
  async fetch(request, env) {
    if (!env.ACCESS_TOKEN) return refuse(503, "set the ACCESS_TOKEN secret");
    if (!(await isEqual(request.headers.get("authorization") ?? "", `Bearer ${env.ACCESS_TOKEN}`)))
      return refuse(401, "send the access token as a bearer token");
    const [, id, entry] = ROUTE.exec(new URL(request.url).pathname) ?? [];
    if (!id) return refuse(404, "expected /conversations/ID, with an ID of letters, digits, - and _");
    const conversation = env.CONVERSATIONS.getByName(id);

    switch (`${request.method} ${entry ? "entry" : "conversation"}`) {
      case "POST conversation": {
        if (!(Number(request.headers.get("content-length") ?? Number.NaN) <= MAX_BODY_BYTES))
          return refuse(413, `send a Content-Length of at most ${MAX_BODY_BYTES}`);
        const body = await request.json<{ message?: unknown } | null>().catch(() => null);
        const message = body?.message;
        if (!body || (message !== undefined && (typeof message !== "string" || !message.trim())))
          return refuse(400, 'expected {"message": "some text"}, or {} to resume an interrupted turn');
        const events = await conversation.reply(message);
        if (typeof events === "string") return refuse(409, events);
        return new Response(events, { headers: { "content-type": "text/event-stream", "cache-control": "no-store" } });
      }
      case "GET conversation":
        return Response.json(await conversation.show());
      case "GET entry": {
        const text = await conversation.restore(entry ?? "");
        return text === undefined ? refuse(404, "no such archive entry") : Response.json({ text });
      }
      case "DELETE conversation":
        return (await conversation.erase()) ? new Response(null, { status: 204 }) : refuse(409, "a turn is running");
      default:
        return refuse(405, "expected GET, POST or DELETE");
    }
  },
} satisfies ExportedHandler<Env>;

/** Takes the same time wherever the two differ. */
async function isEqual(given: string, expected: string): Promise<boolean> {
  const digest = (text: string) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return crypto.subtle.timingSafeEqual(await digest(given), await digest(expected));
}
