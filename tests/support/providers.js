import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * Serves scripted models on loopback, as OpenAI's Chat and Responses APIs and as Anthropic's.
 * `script` gets each request's body and path, and returns `{ says }`, `{ calls }` or `{ status, message }`.
 */
export async function serveModels(t, script) {
  let replies = 0;
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const { status = 200, message, ...reply } = await script(body, request.url, request.headers);
    const spell = SPELLINGS[request.url.split("/").at(-1)];
    const answer = message ? { error: { message } } : spell({ ...reply, id: ++replies });
    if (!body.stream || message)
      return response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const chunk of chunksOf(answer)) response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    response.end("data: [DONE]\n\n");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const SPELLINGS = {
  completions({ id, says = null, calls }) {
    const call = calls && {
      id: `call_${id}`,
      type: "function",
      function: { name: calls.name, arguments: JSON.stringify(calls.input) },
    };
    const message = { role: "assistant", content: says, tool_calls: call && [call] };
    return { id: `chat_${id}`, choices: [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }] };
  },
  responses: ({ id, says, calls }) => ({
    id: `resp_${id}`,
    object: "response",
    status: "completed",
    output: [
      { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: "sealed" },
      calls
        ? {
            type: "function_call",
            id: `rs_${id}:0`,
            call_id: `call_${id}`,
            name: calls.name,
            arguments: JSON.stringify(calls.input),
          }
        : {
            type: "message",
            id: `rs_${id}:0`,
            role: "assistant",
            phase: "commentary",
            content: [{ type: "output_text", text: says, annotations: [] }],
          },
    ],
  }),
  messages: ({ id, says, calls }) => ({
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Next.", signature: "signed" },
      calls ? { type: "tool_use", id: `toolu_${id}`, ...calls } : { type: "text", text: says },
    ],
    stop_reason: calls ? "tool_use" : "end_turn",
    usage: { input_tokens: 0, output_tokens: 0 },
  }),
};

/** A chat completion, a few characters at a time. */
function chunksOf({ choices: [{ message, finish_reason }] }) {
  const pieces = (text) => text?.match(/.{1,8}/gsu) ?? [];
  const [call] = message.tool_calls ?? [];
  const deltas = [
    { role: "assistant", tool_calls: call && [{ ...call, index: 0, function: { name: call.function.name } }] },
    ...pieces(message.content).map((content) => ({ content })),
    ...pieces(call?.function.arguments).map((piece) => ({
      tool_calls: [{ index: 0, function: { arguments: piece } }],
    })),
  ];
  return [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
  ];
}
