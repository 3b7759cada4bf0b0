// The real clients of two providers, and their servers' side of the wire.
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { anthropic, openaiChat } from "./dialects/index.js";

const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

/** Each turns a scripted reply, `{ text, calls, cutOff }`, into a body or into server-sent events. */
export const wires = {
  openai: {
    dialect: openaiChat,
    connect(options) {
      const client = new OpenAI(options);
      return (request, { signal }) => client.chat.completions.create(request, { signal });
    },
    streaming: { stream: true, stream_options: { include_usage: true } },
    overflow: (input, output, window) =>
      `This model's maximum context length is ${window} tokens. However, you requested ${input + output} tokens (${input} in the messages, ${output} in the completion).`,
    error: (type, message) => ({ error: { message, type, param: null, code: null } }),
    body({ text, calls, cutOff }, input) {
      const [message] = openaiChat.step({ says: text, calls });
      const finish_reason = cutOff ? "length" : calls.length > 0 ? "tool_calls" : "stop";
      return {
        choices: [{ index: 0, message, finish_reason }],
        usage: { prompt_tokens: input, completion_tokens: 20 },
      };
    },
    events({ choices: [{ message, finish_reason }], usage }) {
      const pieces = (message.tool_calls ?? []).flatMap((call, index) => {
        const [head, tail] = halves(call.function.arguments);
        const opening = { ...call, index, function: { ...call.function, arguments: head } };
        return [opening, { index, function: { arguments: tail } }];
      });
      const deltas = [
        { role: "assistant", content: "" },
        { content: message.content },
        ...pieces.map((piece) => ({ tool_calls: [piece] })),
      ];
      const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason }];
      const chunks = [...choices.map((choice) => ({ choices: [{ index: 0, ...choice }] })), { choices: [], usage }];
      return [...chunks.map((chunk) => JSON.stringify({ id: "c", ...chunk })), "[DONE]"].map(
        (data) => `data: ${data}\n\n`,
      );
    },
    errorEvent: (body) => `data: ${JSON.stringify(body)}\n\n`,
    async collect(stream) {
      const reply = { text: "", calls: [] };
      for await (const { choices } of stream) {
        reply.text += choices[0]?.delta.content ?? "";
        for (const { index, id, function: piece } of choices[0]?.delta.tool_calls ?? []) {
          reply.calls[index] ??= { id, name: piece.name, json: "" };
          reply.calls[index].json += piece.arguments;
        }
      }
      return reply;
    },
  },

  Anthropic: {
    dialect: anthropic,
    connect(options) {
      const client = new Anthropic(options);
      return (request, { signal }) => client.messages.create(request, { signal });
    },
    streaming: { stream: true },
    overflow: (input, output, window) =>
      input > window
        ? `prompt is too long: ${input} tokens > ${window} maximum`
        : `input length and \`max_tokens\` exceed context limit: ${input} + ${output} > ${window}`,
    error: (type, message) => ({ type: "error", error: { type, message } }),
    body({ text, calls, cutOff }, input) {
      const [message] = anthropic.step({ says: text, calls });
      const stop_reason = cutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
      const usage = { input_tokens: 3, cache_read_input_tokens: input - 3, output_tokens: 20 };
      return { type: "message", ...message, stop_reason, usage };
    },
    events({ content, stop_reason, usage, ...message }) {
      const blocks = content.flatMap((block, index) => {
        const isText = block.type === "text";
        const deltas = isText
          ? [{ type: "text_delta", text: block.text }]
          : halves(JSON.stringify(block.input)).map((partial_json) => ({ type: "input_json_delta", partial_json }));
        return [
          {
            type: "content_block_start",
            index,
            content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) },
          },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ];
      });
      return [
        { type: "message_start", message: { ...message, content: [], usage } },
        ...blocks,
        { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
        { type: "message_stop" },
      ].map(named);
    },
    errorEvent: named,
    async collect(stream) {
      const reply = { text: "", calls: [] };
      for await (const { content_block: block, delta } of stream) {
        if (block?.type === "tool_use") reply.calls.push({ id: block.id, name: block.name, json: "" });
        if (delta?.type === "input_json_delta") reply.calls.at(-1).json += delta.partial_json;
        reply.text += delta?.text ?? "";
      }
      return reply;
    },
  },
};

function named(event) {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}
