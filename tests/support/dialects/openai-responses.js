import assert from "node:assert/strict";

const blocks = (content) => (typeof content === "string" ? [{ type: "input_text", text: content }] : (content ?? []));
const image = (data) => ({ type: "input_image", image_url: `data:image/png;base64,${data}`, detail: "auto" });
const content = (text, images = []) => (images.length ? [{ type: "input_text", text }, ...images.map(image)] : text);
const piece = (block) => (block.image_url ? { image: block.image_url.split(",")[1] } : { text: block.text });
const said = (text) => ({
  type: "message",
  role: "assistant",
  phase: "commentary",
  content: [{ type: "output_text", text, annotations: [] }],
});
const isReply = ({ type, role }) => role === "assistant" || type === "reasoning" || type === "function_call";
let steps = 0;

export const openaiResponses = {
  format: "openai-responses",
  model: "gpt-5",
  list: "input",
  outputLimit: (request) => request.max_output_tokens,

  body: ({ system, messages, tools = [], outputLimit = 1000 }) => ({
    max_output_tokens: outputLimit,
    ...(system && { instructions: system }),
    ...(tools.length > 0 && {
      tools: tools.map((name) => ({ type: "function", name, description: name, parameters: { type: "object" } })),
    }),
    input: messages,
  }),
  user: (text, images) => [{ role: "user", content: content(text, images) }],
  step({ thinking, says, calls = [], interjection }) {
    // As on the server, an item's id leads to the reasoning that made it.
    const rs = `rs_${++steps}`;
    const linked = (item, index) => (thinking ? { id: `${rs}:${index}`, ...item } : item);
    const summary = [{ type: "summary_text", text: thinking }];
    const call = ({ id, name, input }) => ({
      type: "function_call",
      call_id: id,
      name,
      arguments: JSON.stringify(input),
    });
    return [
      ...(thinking ? [{ type: "reasoning", id: rs, summary, encrypted_content: "gAAAAsealed" }] : []),
      ...[...(says ? [said(says)] : []), ...calls.map(call)].map(linked),
      ...calls.map(({ id, result, images }) => ({
        type: "function_call_output",
        call_id: id,
        output: content(result, images),
      })),
      ...(calls.length && interjection ? [{ role: "user", content: interjection }] : []),
    ];
  },
  response: (text, { cutOff, callsTool } = {}) => ({
    status: cutOff ? "incomplete" : "completed",
    incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
    output: [
      said(text),
      ...(callsTool ? [{ type: "function_call", call_id: "t", name: "read", arguments: "{}" }] : []),
    ],
  }),

  isReply,
  userTexts: ({ role, content }) => (role === "user" ? blocks(content).flatMap((block) => block.text ?? []) : []),
  pieces: (item) =>
    item.type === "function_call"
      ? [{ text: item.arguments }]
      : blocks(item.summary ?? item.output ?? item.content).map(piece),
  header: ({ instructions, tools }) => ({ system: instructions ? [instructions] : [], tools: tools ?? [] }),

  validate({ input }) {
    const open = [];
    let reasoning;
    for (const [index, item] of input.entries()) {
      if (item.type === "reasoning") {
        reasoning = item.id;
        assert.equal(input[index + 1]?.id, `${item.id}:0`, "reasoning is followed by the item it made");
      } else if (item.id) {
        assert.equal(item.id.split(":")[0], reasoning, "an item with an id has its reasoning");
      }
      if (item.type === "function_call") open.push(JSON.parse(item.arguments) && item.call_id);
      if (item.type === "function_call_output") {
        assert.ok(open.includes(item.call_id), "an output follows its call");
        open.splice(open.indexOf(item.call_id), 1);
      }
      if (item.role === "user") assert.deepEqual(open, [], "every call is answered");
      if (item.role === "assistant" && Array.isArray(item.content))
        assert.equal(item.phase, "commentary", "the phase is kept");
    }
    assert.deepEqual(open, [], "no call is left open");
  },
};
