import assert from "node:assert/strict";

const parts = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const text = (value) => ({ type: "text", text: value });

function pieces(content) {
  return parts(content).flatMap((part) => {
    if (part.type === "tool-call") return [{ text: JSON.stringify(part.input) }];
    if (part.type === "tool-result")
      return part.output.type.endsWith("json")
        ? [{ text: JSON.stringify(part.output.value) }]
        : pieces(part.output.value);
    return part.text === undefined ? [{ image: part.image ?? part.data }] : [{ text: part.text }];
  });
}

function output({ result, images = [], isError }) {
  if (images.length === 0) return { type: isError ? "error-text" : "text", value: result };
  const files = images.map((data) => ({ type: "image-data", data, mediaType: "image/png" }));
  return { type: "content", value: [text(result), ...files] };
}

export const aiSdk = {
  format: "ai-sdk",
  model: "claude-sonnet-4-5",
  list: "messages",
  outputLimit: (request) => request.maxOutputTokens,

  body: ({ system, messages, tools = [], outputLimit = 1000 }) => ({
    maxOutputTokens: outputLimit,
    ...(system && { instructions: system }),
    ...(tools.length > 0 && {
      tools: tools.map((name) => ({ type: "function", name, description: name, inputSchema: { type: "object" } })),
    }),
    messages,
  }),
  user: (words, images = []) => [
    {
      role: "user",
      content: images.length ? [text(words), ...images.map((image) => ({ type: "image", image }))] : words,
    },
  ],
  step({ thinking, says, calls = [], interjection }) {
    const link = ({ id, name }) => ({ toolCallId: id, toolName: name });
    const content = [
      ...(thinking
        ? [{ type: "reasoning", text: thinking, providerOptions: { anthropic: { signature: "signed" } } }]
        : []),
      ...(says ? [text(says)] : []),
      ...calls.map((call) => ({ type: "tool-call", ...link(call), input: call.input })),
    ];
    const results = calls.map((call) => ({ type: "tool-result", ...link(call), output: output(call) }));
    return [
      { role: "assistant", content },
      ...(calls.length ? [{ role: "tool", content: results }] : []),
      ...(calls.length && interjection ? [{ role: "user", content: interjection }] : []),
    ];
  },
  response: (words, { cutOff, callsTool } = {}) => ({
    content: [
      text(words),
      ...(callsTool ? [{ type: "tool-call", toolCallId: "t", toolName: "read", input: "{}" }] : []),
    ],
    finishReason: { unified: cutOff ? "length" : callsTool ? "tool-calls" : "stop" },
  }),

  isReply: (message) => message.role === "assistant",
  userTexts: ({ role, content }) => (role === "user" ? parts(content).flatMap((part) => part.text ?? []) : []),
  pieces: (message) => pieces(message.content),
  header: ({ instructions, system = instructions, tools }) => ({ system: system ? [system] : [], tools: tools ?? [] }),

  validate({ messages }) {
    const open = new Set();
    assert.ok(messages.length > 0, "the list is not empty");
    for (const { role, content } of messages) {
      assert.notEqual(role, "system", "no system message");
      assert.ok(parts(content).length > 0, "no empty message");
      if (role !== "tool") assert.deepEqual([...open], [], "every call is answered at once");
      for (const { type, toolCallId } of parts(content)) {
        if (type === "tool-call") open.add(toolCallId);
        if (type === "tool-result") assert.ok(open.delete(toolCallId), "a result follows its call");
      }
    }
    assert.deepEqual([...open], [], "no call is left open");
  },
};
