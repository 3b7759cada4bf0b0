import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Answer, Format, Visit } from "./format.js";
import {
  appendText,
  appendTools,
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  list,
  opaque,
  roleOf,
  string,
  textBlock,
  valueAt,
  walkContent,
  walkResult,
  withField,
  without,
} from "./shape.js";

/** Anthropic's Messages API. */
export const anthropic: Format = {
  vendor: "anthropic",
  messagesField: "messages",
  systemAnywhere: false,
  thinkingBudgets: [["thinking", "budget_tokens"]],

  outline: (body) => ({
    system: body.system ? [{ role: "system", content: body.system }] : [],
    tools: [...list(body.tools ?? [], ".tools"), ...outputSchema(body)],
    messages: list(body.messages, ".messages"),
    offset: 0,
    model: body.model,
    outputLimit: body.max_tokens,
    forced: [valueAt(body.tool_choice, "name")],
  }),

  countTools: ({ tools }) => list(tools ?? [], ".tools").length,
  role: (message) => roleOf(message, { user: "user", assistant: "assistant", system: "system" }),

  walk: (message, visit) => walkContent(message, visit, (block) => walkBlock(block, visit)),

  readTool: ({ name, description = "", input_schema }) =>
    input_schema ? ({ name, description, inputSchema: input_schema } as OwnTool) : undefined,

  readResponse: (response) => ({
    messages: [{ role: "assistant", content: list(response.content, ".content") }],
    stop: response.stop_reason,
  }),

  isOpening: ({ type }) => type === "message_start" || type === "ping",

  textMessage: (role, text) => ({ role, content: [textBlock(text)] }),
  answerMessages: (answers) => [{ role: "user", content: answers.map(resultBlock) }],
  withModel: (body, model) => ({ ...body, model }),
  withMessages: (body, messages) => ({ ...body, messages }),
  withSystemText: (body, text) => ({ ...body, system: appendText(body.system, text) }),

  withTools(body, tools) {
    const define = ({ name, description, inputSchema }: OwnTool): Fields => ({
      name,
      description,
      input_schema: inputSchema,
    });
    return { ...body, tools: appendTools(body.tools, tools, (tool) => tool.name, define) };
  },

  withOutputLimit: (body, tokens) => ({ ...body, max_tokens: tokens }),

  forPlainText(body) {
    const isForced = isFields(body.tool_choice) && ["any", "tool"].includes(String(body.tool_choice.type));
    const plain = without(body, "stream", "stop_sequences", "output_format", isForced ? "tool_choice" : "");
    return isFields(body.output_config) ? { ...plain, output_config: without(body.output_config, "format") } : plain;
  },
};

function resultBlock({ call, result: { text, isError, media = [] } }: Answer): Fields {
  const attached = media.map(({ mediaType, data }) => ({
    type: mediaType.startsWith("image/") ? "image" : "document",
    source: { type: "base64", media_type: mediaType, data },
  }));
  const content = attached.length > 0 ? [...(text ? [textBlock(text)] : []), ...attached] : text;
  return { type: "tool_result", tool_use_id: call.callId, content, ...(isError && { is_error: true }) };
}

function outputSchema(body: Fields): unknown[] {
  const schema = (isFields(body.output_config) && body.output_config.format) || body.output_format;
  return schema ? [schema] : [];
}

function walkBlock(block: Fields, visit: Visit, callId?: string): Fields | null {
  switch (block.type) {
    case "text":
      // Citations point into the original wording, so a replacement has none.
      return edit(block, { kind: "text", text: string(block.text, ".text") }, visit, (text) => textBlock(text, block));
    case "thinking":
      return edit(block, { kind: "reasoning", text: string(block.thinking, ".thinking") }, visit);
    case "redacted_thinking":
      return edit(block, { kind: "sealed", text: string(block.data, ".data") }, visit);
    case "image":
    case "document":
      return walkMedia(block, visit, callId);
    case "tool_use": {
      const call = { callId: string(block.id, ".id"), tool: string(block.name, ".name") };
      const part = { kind: "call", text: JSON.stringify(block.input ?? {}), ...call } as const;
      return edit(block, part, visit, (json) => ({ ...block, input: JSON.parse(json) }));
    }
    case "tool_result": {
      const id = string(block.tool_use_id, ".tool_use_id");
      const result = { callId: id, isError: block.is_error === true, isRunning: block.status === "running" };
      const content = walkResult(block.content, ".content", result, visit, (inner) => walkBlock(inner, visit, id));
      return content === null ? null : content === undefined ? block : withField(block, "content", content);
    }
    case "search_result":
      return walkDocument(block, JSON.stringify(without(block, "cache_control")), visit, callId);
    default:
      return opaque(block, visit, callId);
  }
}

function walkMedia(block: Fields, visit: Visit, callId?: string): Fields | null {
  const source = fields(block.source, ".source");
  if (source.type === "text") return walkDocument(block, string(source.data, ".source.data"), visit, callId);
  if (source.type === "content") return walkDocument(block, JSON.stringify(source.content ?? ""), visit, callId);
  const inline = source.type === "base64" && dataUrl(source.media_type, string(source.data, ".source.data"));
  const text = inline || String(source.url ?? source.file_id ?? "");
  return edit(block, { kind: "media", text, callId }, visit, (placeholder) => textBlock(placeholder, block));
}

/** A document that is sent as text, and so is priced as text. */
function walkDocument(block: Fields, text: string, visit: Visit, callId?: string): Fields | null {
  return edit(block, { kind: "document", text, callId }, visit, (placeholder) => textBlock(placeholder, block));
}
