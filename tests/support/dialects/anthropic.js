import assert from "node:assert/strict";

const blocks = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const image = (data) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } });
const text = (value) => ({ type: "text", text: value });

function pieces(content) {
  return blocks(content).flatMap((block) => {
    if (block.type === "text") return [{ text: block.text }];
    if (block.type === "thinking") return [{ text: block.thinking }];
    if (block.type === "tool_use") return [{ text: JSON.stringify(block.input) }];
    if (block.type === "tool_result") return pieces(block.content);
    return block.type === "image" ? [{ image: block.source.data }] : [{ text: JSON.stringify(block) }];
  });
}

export const anthropic = {
  format: "anthropic",
  model: "claude-sonnet-4-5",
  list: "messages",
  outputLimit: (request) => request.max_tokens,

  body: ({ system, messages, tools = [], outputLimit = 1000 }) => ({
    max_tokens: outputLimit,
    ...(system && { system }),
    ...(tools.length > 0 && {
      tools: tools.map((name) => ({ name, description: name, input_schema: { type: "object" } })),
    }),
    messages,
  }),
  user: (words, images = []) => [
    { role: "user", content: images.length ? [text(words), ...images.map(image)] : words },
  ],
  step({ thinking, says, calls = [], interjection }) {
    const content = [
      ...(thinking ? [{ type: "thinking", thinking, signature: `signed:${thinking.length}` }] : []),
      ...(says ? [text(says)] : []),
      ...calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input })),
    ];
    const results = calls.map(({ id, result, images = [], isError }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: images.length ? [text(result), ...images.map(image)] : result,
      ...(isError && { is_error: true }),
    }));
    const answer = { role: "user", content: interjection ? [...results, text(interjection)] : results };
    return calls.length ? [{ role: "assistant", content }, answer] : [{ role: "assistant", content }];
  },
  response: (words, { cutOff, callsTool } = {}) => ({
    content: [text(words), ...(callsTool ? [{ type: "tool_use", id: "t", name: "read", input: {} }] : [])],
    stop_reason: cutOff ? "max_tokens" : callsTool ? "tool_use" : "end_turn",
  }),

  isReply: (message) => message.role === "assistant",
  userTexts: ({ role, content }) =>
    role === "user" ? blocks(content).flatMap((b) => (b.type === "text" ? [b.text] : [])) : [],
  pieces: (message) => pieces(message.content),
  header: ({ system, tools }) => ({ system: pieces(system).map((piece) => piece.text), tools: tools ?? [] }),

  validate({ messages }, history) {
    assert.equal(messages[0].role, "user", "starts with the user");
    let open = [];
    for (const { role, content } of messages) {
      const all = blocks(content);
      assert.ok(all.length > 0, "no empty message");
      assert.ok(
        all.every((block) => block.type !== "text" || block.text),
        "no empty text",
      );
      const results = all.filter((block) => block.type === "tool_result");
      assert.deepEqual(
        results.map((block) => block.tool_use_id).sort(),
        open.sort(),
        "results answer the calls before",
      );
      assert.deepEqual(all.slice(0, results.length), results, "results come first");
      const calls = role === "assistant" ? all.filter((block) => block.type === "tool_use") : [];
      assert.ok(
        calls.every(({ input }) => typeof input === "object" && !Array.isArray(input)),
        "arguments are an object",
      );
      open = calls.map((block) => block.id);
    }
    assert.deepEqual(open, [], "no call is left open");
    assert.notEqual(messages.at(-1).role, "assistant", "does not end with the assistant");
    const thinking = (list) =>
      list.flatMap(({ content }) => blocks(content).filter((block) => block.type === "thinking"));
    const signed = new Set(thinking(history).map((block) => JSON.stringify(block)));
    assert.ok(
      thinking(messages).every((block) => signed.has(JSON.stringify(block))),
      "thinking is unchanged",
    );
  },
};
