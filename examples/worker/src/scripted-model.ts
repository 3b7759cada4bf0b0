// A script that stands in for a model, behind the same HTTP API. It knows only the request that it is sent.

interface Request {
  stream?: boolean;
  messages: { role: string; content: string }[];
}

type Move = { text: string } | { name: string; input: object };

const BEST_SELLERS =
  "SELECT name, sum(quantity) AS sold FROM orders JOIN products ON products.id = product_id GROUP BY name ORDER BY sold DESC";

/** Runs a message that is SQL, searches the archive for one that starts with "find", and else lists the best sellers. */
function decide({ messages }: Request): Move {
  const { role, content = "" } = messages.at(-1) ?? {};
  if (role === "tool") return { text: `I am a scripted model. The tool said: ${content.slice(0, 400)}` };
  if (/^find /i.test(content)) return { name: "restore_tool_result", input: { query: content.slice(5) } };
  const sql = /^(select|with|insert|update|delete|drop) /i.test(content) ? content : BEST_SELLERS;
  return { name: "database", input: { subcommand: "query", database: "shop", sql } };
}

export async function scriptedFetch(_url: unknown, init?: RequestInit): Promise<Response> {
  const request: Request = JSON.parse(String(init?.body));
  if (!request.stream) {
    const message = {
      role: "assistant",
      content: "A scripted summary: the user has been querying the shop's database.",
    };
    return Response.json({ choices: [{ message, finish_reason: "stop" }] });
  }
  const events = choicesOf(decide(request)).map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  return new Response(events.join(""));
}

/** A move as the chunks of a stream. */
function choicesOf(move: Move): object[] {
  if ("text" in move) {
    const lines = move.text.split(/(?<=\n)/).map((content) => ({ delta: { content } }));
    return [...lines, { delta: {}, finish_reason: "stop" }];
  }
  const call = {
    index: 0,
    id: crypto.randomUUID(),
    function: { name: move.name, arguments: JSON.stringify(move.input) },
  };
  return [{ delta: { tool_calls: [call] } }, { delta: {}, finish_reason: "tool_calls" }];
}
