// LangChain's messages in the AI SDK's format, and back. An untouched message comes back as itself.
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { matches, type Snapshot, takeSnapshot } from "../context/snapshot.js";
import { reading } from "../context/tracker.js";
import { type Fields, isFields, without } from "../formats/shape.js";
import { callsOf, privateTextOf } from "./langchain-replies.js";

/** What a message or part was made from. A format copies this along with the fields that it keeps. */
const SOURCE = Symbol("source");
type Traced<Source> = Fields & { [SOURCE]?: Source };
type Part = Traced<Fields>;
export type PlainMessage = Traced<{ original: BaseMessage; plain: Fields }>;

/** Blocks that repeat a message's `tool_calls` in a provider's own spelling. */
const CALL_BLOCKS = ["tool_use", "tool_call", "tool_call_chunk", "functionCall", "input_json_delta"];
const REASONING_BLOCKS = ["reasoning", "reasoning_content", "thinking", "redacted_thinking"];
/** The calls and results of a provider's own tools. Like reasoning, they mean nothing to another vendor. */
const HOSTED_BLOCK = /^(server|mcp)_tool_|^\w+_tool_result$|^(executableCode|codeExecutionResult)$/;
/** Stands for the fields in which providers keep signatures and ids, so that they go when reasoning goes. */
const PRIVATE_FIELDS: Fields = {};

const converted = new WeakMap<BaseMessage, { plain: PlainMessage; snapshot: Snapshot }>();

/** Converts a message once, and again only after an edit in place. */
export function toPlain(original: BaseMessage): PlainMessage {
  const { content, name, additional_kwargs, tool_calls, tool_call_id, status } = original as AIMessage & Fields;
  const rawCalls = tool_calls?.length ? undefined : additional_kwargs.tool_calls;
  const described = [content, name, additional_kwargs.reasoning_content, tool_calls, rawCalls, tool_call_id, status];
  const known = converted.get(original);
  if (known && matches(described, known.snapshot)) return known.plain;
  const plain: PlainMessage = describe(original);
  plain[SOURCE] = { original, plain };
  converted.set(original, { plain, snapshot: reading("messages", () => takeSnapshot(described)) });
  return plain;
}

function describe(message: BaseMessage): Fields {
  const { content } = message;
  const blocks: Fields[] = typeof content === "string" ? (content ? [{ type: "text", text: content }] : []) : content;
  const parts = blocks
    .filter(({ type }) => !CALL_BLOCKS.includes(String(type)))
    .map((block) => ({ ...partOf(block), [SOURCE]: block }));
  if (ToolMessage.isInstance(message)) {
    const isText = typeof content === "string";
    const output = {
      type: isText ? (message.status === "error" ? "error-text" : "text") : "content",
      value: isText ? content : parts,
    };
    return {
      role: "tool",
      content: [{ type: "tool-result", toolCallId: message.tool_call_id, toolName: message.name ?? "tool", output }],
    };
  }
  if (!AIMessage.isInstance(message))
    return {
      role: message.type === "system" ? "system" : "user",
      content: typeof content === "string" ? content : parts,
    };
  const hidden = { type: "reasoning", text: privateTextOf(message), [SOURCE]: PRIVATE_FIELDS };
  const calls = callsOf(message).map((call) => ({
    type: "tool-call",
    toolCallId: call.id ?? call.name,
    toolName: call.name,
    input: call.args,
    [SOURCE]: call,
  }));
  return { role: "assistant", content: [hidden, ...parts, ...calls] };
}

function partOf(block: Fields): Fields {
  const { type } = block.type === "non_standard" && isFields(block.value) ? block.value : block;
  if (REASONING_BLOCKS.includes(String(type)) || block.thought)
    return { type: "reasoning", text: String(block.thinking ?? block.reasoning ?? block.text ?? "") };
  if (HOSTED_BLOCK.test(String(type))) return { type: "reasoning", text: JSON.stringify(block) };
  if (type === "text") return { type, text: block.text };
  // LangChain knows each provider's spelling of a file.
  const [file = {}]: Fields[] = new HumanMessage({ content: [block as never] }).contentBlocks;
  const data = file.data ?? file.url ?? file.fileId ?? block.image_url;
  return data ? { type: "file", data, mediaType: file.mimeType } : { type: "custom", block };
}

export function fromPlain(message: PlainMessage): BaseMessage {
  const { original, plain } = message[SOURCE] ?? {};
  if (original && plain === message) return original;
  const { id, name } = original ?? {};
  if (message.role === "assistant") return replyOf(message.content as Part[], original);
  if (original && ToolMessage.isInstance(original)) {
    const [{ output }] = message.content as [{ output: Fields }];
    const { tool_call_id, status, additional_kwargs } = original;
    return new ToolMessage({ id, name, tool_call_id, status, additional_kwargs, content: contentOf(output.value) });
  }
  const Message = message.role === "system" ? SystemMessage : HumanMessage;
  const { additional_kwargs, response_metadata } = original ?? {};
  return new Message({ id, name, additional_kwargs, response_metadata, content: contentOf(message.content) });
}

function contentOf(content: unknown): BaseMessage["content"] {
  if (typeof content === "string") return content;
  const blocks = (content as Part[]).map(({ type, text, [SOURCE]: block }) =>
    type === "text" && text !== block?.text
      ? { type, text, ...(block && without(block, "text", "citations", "annotations")) }
      : block,
  );
  return blocks as BaseMessage["content"];
}

function replyOf(parts: Part[], original: BaseMessage | undefined): AIMessage {
  const calls = parts.filter(({ type }) => type === "tool-call");
  const tool_calls = calls.map((call) => ({
    ...call[SOURCE],
    name: String(call.toolName),
    args: call.input as Fields,
  }));
  const rest = parts.filter((part) => part.type !== "tool-call" && part[SOURCE] !== PRIVATE_FIELDS);
  if (!original || !parts.some((part) => part[SOURCE] === PRIVATE_FIELDS)) {
    const isText = rest.every(({ type }) => type === "text");
    return new AIMessage({
      name: original?.name,
      content: isText ? rest.map(({ text }) => text).join("") : contentOf(rest),
      tool_calls,
    });
  }
  const about: Fields = original.response_metadata;
  const { output } = about;
  return new AIMessage({
    id: original.id,
    name: original.name,
    content: rest.length > 0 ? contentOf(rest) : "",
    tool_calls,
    // Providers keep copies of the reply in these, and would send them instead.
    additional_kwargs: without(original.additional_kwargs, "tool_calls"),
    response_metadata: Array.isArray(output) ? { ...about, output: output.map((item) => updated(item, parts)) } : about,
  });
}

/** An item of OpenAI's Responses API, with the wording that `parts` now have. */
function updated(item: Fields, parts: Part[]): Fields {
  const call = item.type === "function_call" && parts.find(({ toolCallId }) => toolCallId === item.call_id);
  if (call) return { ...item, arguments: JSON.stringify(call.input) };
  if (item.type !== "message") return item;
  const content = (item.content as Fields[]).map((block) => {
    const { text } = parts.find((part) => part.type === "text" && part[SOURCE]?.text === block.text) ?? block;
    return text === block.text ? block : { ...block, text, annotations: [] };
  });
  return { ...item, content };
}
