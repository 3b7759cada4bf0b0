// The parts of the AI SDK's messages, in the spellings of versions 6 and 7.
import { byteString, bytesOf } from "../bytes.js";
import type { ToolResult, Visit } from "./format.js";
import {
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  opaque,
  string,
  walkResult,
  withField,
  without,
} from "./shape.js";

/** The `providerOptions` that hold encrypted reasoning, or point to reasoning on the provider's side. */
const SEALED_OPTIONS = ["thoughtSignature", "reasoningEncryptedContent", "redactedData"];
const LINKED_OPTIONS = [...SEALED_OPTIONS, "itemId"];

export function walkPart(given: Fields, message: Fields, visit: Visit): Fields | null {
  // A provider reads its own tools' calls and results back, in shapes that only it knows. So they go when reasoning goes.
  if (message.role === "assistant" && (given.providerExecuted || given.type === "tool-result"))
    return needsApproval(given, message)
      ? opaque(given, visit)
      : edit(given, { kind: "reasoning", text: JSON.stringify(given) }, visit);
  if (given.providerExecuted) return opaque(given, visit);
  const part = message.role === "assistant" ? walkSignature(given, visit) : given;
  switch (part.type) {
    case "text":
      // OpenAI's provider would send the id of the original instead of the new text.
      return edit(part, { kind: "text", text: string(part.text, ".text") }, visit, (text) => ({
        ...withoutOptions(part, ["itemId"]),
        text,
      }));
    case "reasoning":
      return edit(part, { kind: "reasoning", text: string(part.text, ".text") }, visit);
    case "reasoning-file":
      return edit(part, { kind: "sealed", text: urlOf(part) }, visit);
    case "image":
    case "file":
      return walkFile(part, visit);
    case "tool-call": {
      const call = { text: JSON.stringify(part.input ?? {}), ...linkOf(part) };
      // The SDK runs an approved call from the history, so its arguments must stay as they are.
      if (needsApproval(part, message)) return edit(part, { kind: "opaque", text: call.text }, visit);
      return edit(part, { kind: "call", ...call }, visit, (json) => ({ ...part, input: JSON.parse(json) }));
    }
    case "tool-result": {
      const output = walkOutput(fields(part.output, ".output"), linkOf(part), visit);
      return output && withField(part, "output", output);
    }
    default:
      return opaque(part, visit);
  }
}

const needsApproval = ({ toolCallId }: Fields, { content }: Fields): boolean =>
  (content as Fields[]).some((other) => other?.type === "tool-approval-request" && other.toolCallId === toolCallId);

const linkOf = (part: Fields): { callId: string; tool: string } => ({
  callId: string(part.toolCallId, ".toolCallId"),
  tool: string(part.toolName, ".toolName"),
});

export const providersOf = ({ providerOptions: all }: Fields) =>
  Object.entries(isFields(all) ? all : {}) as [string, Fields][];

function withoutOptions(part: Fields, names: string[]): Fields {
  const kept = providersOf(part).map(([provider, options]) => [provider, without(options ?? {}, ...names)]);
  return kept.length > 0 ? { ...part, providerOptions: Object.fromEntries(kept) } : part;
}

function walkSignature(part: Fields, visit: Visit): Fields {
  const values = (names: string[]) =>
    providersOf(part).flatMap(([, options]) => names.flatMap((name) => options?.[name] ?? []));
  if (values(LINKED_OPTIONS).length === 0) return part;
  const sealed = values(SEALED_OPTIONS).join("");
  const isRemoved = visit({ kind: sealed ? "sealed" : "link", text: sealed || values(["itemId"]).join("") }) === null;
  return isRemoved ? withoutOptions(part, LINKED_OPTIONS) : part;
}

function walkOutput(output: Fields, link: { callId: string; tool: string }, visit: Visit): Fields | null {
  const type = string(output.type, ".output.type");
  if (type === "content") {
    const other = (item: Fields) => (item.type === "custom" ? opaque : walkFile)(item, visit, link.callId);
    const value = walkResult(output.value, ".output.value", link, visit, other);
    return value === null ? null : withField(output, "value", value);
  }
  if (type === "execution-denied") {
    const text = string(output.reason ?? "", ".output.reason");
    return edit(output, { kind: "result", text, isError: true, ...link }, visit, (reason) => ({ ...output, reason }));
  }
  const isError = type.startsWith("error");
  const text = type.endsWith("text") ? string(output.value, ".output.value") : JSON.stringify(output.value ?? null);
  const replace = (value: string): Fields => ({ ...output, type: isError ? "error-text" : "text", value });
  return edit(output, { kind: "result", text, isError, ...link }, visit, replace);
}

function walkFile(part: Fields, visit: Visit, callId?: string): Fields | null {
  const { data, providerOptions } = part;
  const seen =
    isFields(data) && data.type === "text"
      ? ({ kind: "document", text: string(data.text, ".data.text") } as const)
      : ({ kind: "media", text: urlOf(part) } as const);
  const detail = (providerOptions as Record<string, Fields> | undefined)?.openai?.imageDetail;
  const replace = (text: string): Fields => ({
    type: "text",
    text,
    ...(isFields(providerOptions) && { providerOptions }),
  });
  return edit(part, { ...seen, detail, callId }, visit, replace);
}

/** A file is bytes, base64, a URL or a provider's reference, either bare or tagged with its type. */
function urlOf(part: Fields): string {
  const given = part.image ?? part.data ?? part.url ?? part.fileId ?? part.providerReference;
  const source = isFields(given) && typeof given.type === "string" ? given[given.type] : given;
  const mediaType = part.mediaType ?? "image/*";
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return dataUrl(mediaType, base64(source));
  if (source instanceof URL) return source.href;
  if (typeof source !== "string" || "fileId" in part) return `file:${JSON.stringify(source)}`;
  return /^[a-z][a-z\d+.-]{0,30}:/i.test(source) ? source : dataUrl(mediaType, source);
}

const encoded = new WeakMap<object, string>();

function base64(source: ArrayBuffer | ArrayBufferView): string {
  let text = encoded.get(source);
  if (text !== undefined) return text;
  text = btoa(byteString(bytesOf(source)));
  encoded.set(source, text);
  return text;
}

export function toolOutput({ text, isError, media = [] }: ToolResult): Fields {
  if (media.length === 0) return { type: isError ? "error-text" : "text", value: text };
  const files = media.map((file) => ({
    type: file.mediaType.startsWith("image/") ? "image-data" : "file-data",
    ...file,
  }));
  return { type: "content", value: [{ type: "text", text }, ...files] };
}
