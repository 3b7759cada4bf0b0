import type { OwnTool } from "../generated/types/OwnTool.js";
import { walkBlock } from "./anthropic-blocks.js";
import { withoutLostCitations } from "./anthropic-citations.js";
import type { Answer, Format } from "./format.js";
import { appendTools, type Fields, isFields, list, roleOf, textBlock, valueAt, walkContent, without } from "./shape.js";
import { appendText } from "./system.js";

/** Anthropic's Messages API. */
export const anthropic: Format = {
  vendor: "anthropic",
  messagesField: "messages",
  systemAnywhere: false,
  thinkingBudgets: [["thinking", "budget_tokens"]],
  finalMethod: "finalMessage",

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
  withoutLostCitations,
  withSystemText: (body, text, stale) => ({ ...body, system: appendText(body.system, text, stale) }),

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
    const isForced = ["any", "tool"].includes(String(valueAt(body.tool_choice, "type")));
    const plain = without(body, "stream", "stop_sequences", "output_format", isForced ? "tool_choice" : "");
    // The server would run these tools itself.
    if (body.mcp_servers) plain.tool_choice = { type: "none" };
    return isFields(body.output_config) ? { ...plain, output_config: without(body.output_config, "format") } : plain;
  },
};

function resultBlock({ call, result: { text, isError, media = [] } }: Answer): Fields {
  const attached = media.map(({ mediaType, data }) => ({
    type: mediaType.startsWith("image/") ? "image" : "document",
    source: { type: "base64", media_type: mediaType, data },
  }));
  const content = attached.length > 0 ? [...(text ? [textBlock(text)] : []), ...attached] : text;
  const block = { type: "tool_result", tool_use_id: call.callId, content, ...(isError && { is_error: true }) };
  return call.namespace ? { ...block, toolset_name: call.namespace } : block;
}

function outputSchema(body: Fields): unknown[] {
  const schema = valueAt(body.output_config, "format") || body.output_format;
  return schema ? [schema] : [];
}
