import assert from "node:assert/strict";

const blocks = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const image = (data) => ({ type: "image_url", image_url: { url: `data:image/png;base64,${data}` } });
const texts = (content) => blocks(content).flatMap((block) => (block.type === "text" ? [block.text] : []));

export const openaiChat = {
  format: "openai-chat",
  model: "gpt-4o",
  list: "messages",
  outputLimit: (request) => request.max_completion_tokens ?? request.max_tokens,

  body: ({ system, messages, tools = [], outputLimit = 1000 }) => ({
    max_completion_tokens: outputLimit,
    ...(tools.length > 0 && {
      tools: tools.map((name) => ({
        type: "function",
        function: { name, description: name, parameters: { type: "object" } },
      })),
    }),
    messages: system ? [{ role: "system", content: system }, ...messages] : messages,
  }),
  user: (text, images = []) => [
    { role: "user", content: images.length ? [{ type: "text", text }, ...images.map(image)] : text },
  ],
  step({ thinking, says, calls = [], interjection }) {
    const call = ({ id, name, input }) => ({
      id,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    });
    return [
      {
        role: "assistant",
        content: says || null,
        ...(thinking && { reasoning_content: thinking }),
        ...(calls.length > 0 && { tool_calls: calls.map(call) }),
      },
      ...calls.map(({ id, result }) => ({ role: "tool", tool_call_id: id, content: result })),
      ...(calls.length && interjection ? [{ role: "user", content: interjection }] : []),
    ];
  },
  response: (content, { cutOff, callsTool } = {}) => ({
    choices: [
      {
        message: {
          role: "assistant",
          content,
          tool_calls: callsTool ? [{ id: "t", function: { name: "read", arguments: "{}" } }] : undefined,
        },
        finish_reason: cutOff ? "length" : "stop",
      },
    ],
  }),

  isReply: (message) => message.role === "assistant",
  userTexts: ({ role, content }) => (role === "user" ? texts(content) : []),
  pieces: ({ content, tool_calls, reasoning_content }) => [
    ...(reasoning_content ? [{ text: reasoning_content }] : []),
    ...blocks(content).map((block) =>
      block.type === "image_url" ? { image: block.image_url.url.split(",")[1] } : { text: block.text },
    ),
    ...(tool_calls ?? []).map((call) => ({ text: call.function.arguments })),
  ],
  header: ({ messages, tools }) => ({
    system: messages[0].role === "system" ? texts(messages[0].content) : [],
    tools: tools ?? [],
  }),

  validate({ messages }) {
    let open = [];
    for (const { role, content, tool_calls: calls, tool_call_id: id } of messages) {
      if (role === "tool") {
        assert.ok(open.includes(id), "a result follows its call");
        open.splice(open.indexOf(id), 1);
        continue;
      }
      assert.deepEqual(open, [], "every call is answered at once");
      assert.ok(content !== null || calls?.length, "content is null only with calls");
      open = (calls ?? []).map((call) => call.id);
      for (const call of calls ?? []) JSON.parse(call.function.arguments);
    }
    assert.deepEqual(open, [], "no call is left open");
  },
};
