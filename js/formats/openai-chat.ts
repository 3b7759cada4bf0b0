import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Format, Role } from "./format.js";
import { signatureOf, walkMessage } from "./openai-chat-parts.js";
import {
  appendTools,
  dataUrl,
  type Fields,
  fields,
  isFields,
  list,
  mapBlocks,
  NO_SIGNATURE,
  roleOf,
  valueAt,
  withField,
  without,
} from "./shape.js";
import { appendSystem, splitSystem } from "./system.js";

const ROLES: Record<string, Role> = {
  system: "system",
  developer: "system",
  user: "user",
  assistant: "assistant",
  tool: "tool",
  function: "tool",
};

/** OpenAI's Chat Completions API, and the many endpoints that imitate it. */
export const openaiChat: Format = {
  vendor: "openai",
  messagesField: "messages",
  systemAnywhere: true,
  maxTools: 128,
  finalMethod: "finalChatCompletion",
  // As Anthropic's compatible endpoint and OpenRouter spell it.
  thinkingBudgets: [
    ["thinking", "budget_tokens"],
    ["reasoning", "max_tokens"],
  ],

  outline(body) {
    const { system, messages } = splitSystem(list(body.messages, ".messages"));
    const schema = valueAt(body.response_format, "json_schema");
    return {
      system,
      tools: [
        ...list(body.tools ?? [], ".tools"),
        ...list(body.functions ?? [], ".functions"),
        ...(schema ? [schema] : []),
      ],
      messages,
      offset: system.length,
      model: body.model,
      outputLimit: body.max_completion_tokens ?? body.max_tokens,
      forced: [valueAt(valueAt(body.tool_choice, "function"), "name")],
    };
  },

  countTools: ({ tools }) => list(tools ?? [], ".tools").length,
  role: (message) => roleOf(message, ROLES),

  walk: walkMessage,

  readTool(tool) {
    if (!isFields(tool.function)) return undefined;
    const { name, description = "", parameters = {} } = tool.function;
    return { name, description, inputSchema: parameters } as OwnTool;
  },

  defines: ({ tools }, call) =>
    ((tools ?? []) as Fields[]).some((tool) => valueAt(tool.function ?? tool.custom, "name") === call.tool),

  readResponse(response) {
    const choice = fields(list(response.choices, ".choices")[0], ".choices[0]");
    const message = fields(choice.message, ".choices[0].message");
    return { messages: [message], stop: message.refusal ? "refusal" : choice.finish_reason };
  },

  // It opens with a role and no content.
  isOpening: ({ choices }) =>
    Array.isArray(choices) &&
    choices.every(
      (choice) =>
        isFields(choice?.delta) &&
        !choice.finish_reason &&
        Object.entries(choice.delta).every(([key, value]) => key === "role" || !value),
    ),

  textMessage: (role, content) => ({ role, content }),

  answerMessages(answers) {
    const results = answers.map(({ call, result }) => ({
      // A legacy `function_call` is in no list, and has no id.
      ...(call.source ? { role: "tool", tool_call_id: call.callId } : { role: "function", name: call.tool }),
      content: result.text,
    }));
    // A tool message holds only text, so media follows in a user message.
    const media = answers
      .flatMap(({ result }) => result.media ?? [])
      .map(({ mediaType, data }) => {
        const url = dataUrl(mediaType, data);
        return mediaType.startsWith("image/")
          ? { type: "image_url", image_url: { url } }
          : { type: "file", file: { filename: "attachment", file_data: url } };
      });
    return media.length > 0 ? [...results, { role: "user", content: media }] : results;
  },

  withModel: (body, model) => ({ ...body, model }),

  withMessages: (body, messages) => ({
    ...body,
    messages: splitSystem(body.messages as unknown[]).system.concat(messages),
  }),

  withSignature(message) {
    const [first, ...rest] = (message.tool_calls ?? []) as Fields[];
    if (!first || signatureOf(first)) return message;
    return {
      ...message,
      tool_calls: [{ ...first, extra_content: { google: { thought_signature: NO_SIGNATURE } } }, ...rest],
    };
  },

  withCallIds(message, rename) {
    const { tool_call_id: answered, tool_calls: calls } = message;
    if (!calls) return answered ? withField(message, "tool_call_id", rename(String(answered))) : message;
    return withField(
      message,
      "tool_calls",
      mapBlocks(calls, ".tool_calls", (call) => withField(call, "id", rename(String(call.id)))),
    );
  },

  withSystemText(body, text, stale) {
    const { system, messages } = splitSystem(list(body.messages, ".messages"));
    return { ...body, messages: [...appendSystem(system, text, stale), ...messages] };
  },

  withTools(body, tools) {
    const define = ({ name, description, inputSchema }: OwnTool): Fields => ({
      type: "function",
      function: { name, description, parameters: inputSchema },
    });
    return { ...body, tools: appendTools(body.tools, tools, (tool) => openaiChat.readTool(tool)?.name, define) };
  },

  withOutputLimit(body, tokens, vendor) {
    // OpenAI's newer models reject `max_tokens`, and many other servers know nothing else.
    const given = ["max_completion_tokens", "max_tokens"].filter((field) => typeof body[field] === "number");
    const names = given.length > 0 ? given : [vendor === "openai" ? "max_completion_tokens" : "max_tokens"];
    return { ...body, ...Object.fromEntries(names.map((name) => [name, tokens])) };
  },

  forPlainText(body) {
    const isForced = isFields(body.tool_choice) || body.tool_choice === "required";
    const dropped = ["stream", "stream_options", "response_format", "stop", "n", "prediction", "function_call"];
    return without(body, ...dropped, isForced ? "tool_choice" : "");
  },
};
