// The content blocks of Anthropic's messages.
import { citesByNumber } from "./anthropic-citations.js";
import type { Visit } from "./format.js";
import {
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  lines,
  opaque,
  string,
  textBlock,
  valueAt,
  walkFile,
  walkResult,
  withField,
  without,
} from "./shape.js";

export function walkBlock(block: Fields, visit: Visit, callId?: string): Fields | null {
  switch (block.type) {
    case "text": {
      const part = { kind: "text", text: string(block.text, ".text"), cites: citesByNumber(block) } as const;
      // Citations point into the original wording, so a replacement has none.
      return edit(block, part, visit, (text) => textBlock(text, block));
    }
    case "thinking":
      return edit(block, { kind: "reasoning", text: string(block.thinking, ".thinking") }, visit);
    case "redacted_thinking":
      return edit(block, { kind: "sealed", text: string(block.data, ".data") }, visit);
    case "image":
    case "document":
      return walkCaptioned(block, visit, callId);
    case "tool_use": {
      const call = {
        callId: string(block.id, ".id"),
        tool: string(block.name, ".name"),
        namespace: block.toolset_name as string | undefined,
      };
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
      return walkUnknown(block, visit, callId);
  }
}

/** A document's title and context are text for the model, whatever its source is. */
function walkCaptioned(block: Fields, visit: Visit, callId?: string): Fields | null {
  const caption = lines(block.title, block.context);
  const context = caption && visit({ kind: "document", text: caption, callId });
  const walked = walkSource(context ? { ...without(block, "title"), context } : block, visit, callId);
  return walked?.type === "text" ? { ...walked, text: lines(context || caption, walked.text) } : walked;
}

function walkSource(block: Fields, visit: Visit, callId?: string): Fields | null {
  const source = fields(block.source, ".source");
  if (source.type === "text") return walkDocument(block, string(source.data, ".source.data"), visit, callId);
  if (source.type === "content") {
    const asDocument: Visit = (part) => visit({ ...part, kind: "document" });
    const other = (inner: Fields) => walkBlock(inner, visit, callId);
    const content = walkResult(source.content, ".source.content", { callId }, asDocument, other);
    return withField(block, "source", withField(source, "content", content));
  }
  const inline = source.type === "base64" && dataUrl(source.media_type, string(source.data, ".source.data"));
  const text = inline || String(source.url ?? source.file_id ?? "");
  return walkFile(block, { text, callId }, undefined, visit);
}

/** A server tool's result can hold a file, which must stay the same kind of block when it is archived. */
function walkUnknown(block: Fields, visit: Visit, callId?: string): Fields | null {
  const result = isFields(block.content) ? block.content : {};
  const { content: file, file_type: type } = result;
  const isFetched = valueAt(file, "type") === "document";
  if (!isFetched && type !== "image" && type !== "pdf") return walkOpaque(block, visit, callId);
  opaque({ ...block, content: without(result, "content") }, visit, callId);
  if (!isFetched) {
    const content = visit({ kind: "media", text: dataUrl(type === "pdf" ? "application/pdf" : "image/*", file) });
    return content ? { ...block, content: { ...result, file_type: "text", content } } : block;
  }
  const walked = walkCaptioned(file as Fields, visit);
  const source = { type: "text", media_type: "text/plain", data: walked?.text };
  const shown = walked?.type === "text" ? { ...without(file as Fields, "title", "context"), source } : walked;
  return withField(block, "content", withField(result, "content", shown));
}

/** A server tool's encrypted output costs what its plain text does, which is far less than its base64 would. */
function walkOpaque(block: Fields, visit: Visit, callId?: string): Fields | null {
  const readable = JSON.stringify(without(block, "cache_control"), (key, value) => {
    if (!key.startsWith("encrypted_") || typeof value !== "string") return value;
    return void visit({ kind: "encrypted", text: value, callId });
  });
  return edit(block, { kind: "opaque", text: readable, callId }, visit);
}

/** A document that is sent as text, and so is priced as text. */
function walkDocument(block: Fields, text: string, visit: Visit, callId?: string): Fields | null {
  return edit(block, { kind: "document", text, callId }, visit, (placeholder) => textBlock(placeholder, block));
}
