import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Format, Role, Visit } from "./format.js";
import {
  appendSystem,
  appendTools,
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  list,
  mapBlocks,
  NO_SIGNATURE,
  opaque,
  roleOf,
  splitSystem,
  string,
  textBlock,
  valueAt,
  walkResult,
  withField,
  without,
} from "./shape.js";

const ROLES: Record<string, Role> = {
  system: "system",
  developer: "system",
  user: "user",
  assistant: "assistant",
  tool: "tool",
  function: "tool",
};

/** Where compatible providers put reasoning. */
const REASONING_FIELDS = ["reasoning_content", "reasoning", "reasoning_details", "thinking_blocks"];

/** OpenAI's Chat Completions API, and the many endpoints that imitate it. */
export const openaiChat: Format = {
  vendor: "openai",
  messagesField: "messages",
  systemAnywhere: true,
  maxTools: 128,
  // As Anthropic's compatible endpoint and OpenRouter spell it.
  thinkingBudgets: [
    ["thinking", "budget_tokens"],
    ["reasoning", "max_tokens"],
  ],

  outline(body) {
    const { system, messages } = splitSystem(list(body.messages, ".messages"));
    const schema = isFields(body.response_format) && body.response_format.json_schema;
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

  walk(message, visit) {
    if (typeof message.name === "string") visit({ kind: "author", text: message.name });
    if (message.role === "tool" || message.role === "function") return walkToolMessage(message, visit);
    let walked = walkReasoning(message, visit);
    const { content, tool_calls: calls, function_call: call } = message;
    if (typeof content === "string") {
      if (content) walked = withField(walked, "content", visit({ kind: "text", text: content }) ?? content);
    } else if (content !== null && (content !== undefined || message.role !== "assistant")) {
      walked = withField(
        walked,
        "content",
        mapBlocks(content, ".content", (block) => walkBlock(block, visit)),
      );
    }
    if (calls)
      walked = withField(
        walked,
        "tool_calls",
        mapBlocks(calls, ".tool_calls", (each) => walkCall(each, visit)),
      );
    if (isFields(call)) walked = withField(walked, "function_call", walkFunction(call, String(call.name), visit));
    return walked;
  },

  readTool(tool) {
    if (!isFields(tool.function)) return undefined;
    const { name, description = "", parameters = {} } = tool.function;
    return { name, description, inputSchema: parameters } as OwnTool;
  },

  readResponse(response) {
    const choice = fields(list(response.choices, ".choices")[0], ".choices[0]");
    return { messages: [fields(choice.message, ".choices[0].message")], stop: choice.finish_reason };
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
      role: "tool",
      tool_call_id: call.callId,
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

  withSystemText(body, text) {
    const { system, messages } = splitSystem(list(body.messages, ".messages"));
    return { ...body, messages: [...appendSystem(system, text), ...messages] };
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

function walkToolMessage(message: Fields, visit: Visit): Fields {
  const callId = message.role === "tool" ? string(message.tool_call_id, ".tool_call_id") : String(message.name);
  const content = walkResult(message.content, ".content", { callId }, visit, (block) =>
    walkBlock(block, visit, callId),
  );
  return content === undefined ? message : withField(message, "content", content);
}

function walkReasoning(message: Fields, visit: Visit): Fields {
  let walked = message;
  for (const field of REASONING_FIELDS) {
    const value = message[field];
    if (!value) continue;
    const isPlain = typeof value === "string";
    const answer = visit({ kind: isPlain ? "reasoning" : "sealed", text: isPlain ? value : JSON.stringify(value) });
    if (answer === null) walked = without(walked, field);
  }
  return walked;
}

function walkBlock(block: Fields, visit: Visit, callId?: string): Fields | null {
  const media = (text: unknown, detail?: unknown): Fields | null =>
    edit(block, { kind: "media", text: String(text), detail, callId }, visit, (shown) => textBlock(shown, block));
  switch (block.type) {
    case "text":
      return edit(block, { kind: "text", text: string(block.text, ".text") }, visit, (text) => ({ ...block, text }));
    case "image_url": {
      const image =
        typeof block.image_url === "string" ? { url: block.image_url } : fields(block.image_url, ".image_url");
      return media(string(image.url, ".image_url.url"), image.detail);
    }
    case "input_audio": {
      const audio = fields(block.input_audio, ".input_audio");
      return media(dataUrl(`audio/${audio.format}`, audio.data));
    }
    case "file": {
      const file = fields(block.file, ".file");
      return media(file.file_data ?? file.file_id);
    }
    default:
      return opaque(block, visit, callId);
  }
}

/** Where Gemini's compatible endpoint signs a call. */
const signatureOf = ({ extra_content: extra }: Fields): unknown =>
  isFields(extra) && isFields(extra.google) && extra.google.thought_signature;

function walkCall(given: Fields, visit: Visit): Fields {
  const signature = signatureOf(given);
  const isForeign = signature && visit({ kind: "sealed", text: String(signature) }) === null;
  const call = isForeign ? without(given, "extra_content") : given;
  const callId = string(call.id, ".id");
  if (isFields(call.custom)) {
    const { name, input } = call.custom;
    const text = visit({ kind: "call", text: string(input, ".custom.input"), callId, tool: String(name) });
    return text ? { ...call, custom: { ...call.custom, input: text } } : call;
  }
  return withField(call, "function", walkFunction(fields(call.function, ".function"), callId, visit));
}

function walkFunction(call: Fields, callId: string, visit: Visit): Fields {
  // Some compatible servers send the arguments already parsed.
  const isParsed = isFields(call.arguments);
  const json = isParsed ? JSON.stringify(call.arguments) : string(call.arguments ?? "", ".function.arguments");
  const text = visit({ kind: "call", text: json, callId, tool: string(call.name, ".function.name") });
  return text ? { ...call, arguments: isParsed ? JSON.parse(text) : text } : call;
}
