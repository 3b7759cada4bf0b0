// The parts of a Chat Completions message, with the additions of compatible servers.
import type { Visit } from "./format.js";
import {
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  lines,
  mapBlocks,
  opaque,
  string,
  valueAt,
  walkFile,
  walkRefusal,
  walkResult,
  withField,
  without,
} from "./shape.js";
import { appendText } from "./system.js";

/** Where compatible providers put reasoning. */
const REASONING_FIELDS = ["reasoning_content", "reasoning", "reasoning_details", "thinking_blocks"];

export function walkMessage(message: Fields, visit: Visit): Fields {
  if (typeof message.name === "string") visit({ kind: "author", text: message.name });
  if (message.role === "tool" || message.role === "function") return walkToolMessage(message, visit);
  let walked = walkReasoning(message, visit);
  const { content, tool_calls: calls, function_call: call } = message;
  if (typeof content === "string") {
    if (content) walked = withField(walked, "content", visit({ kind: "text", text: content }) ?? content);
  } else if (content !== null && (content !== undefined || message.role !== "assistant")) {
    const blocks = mapBlocks(content, ".content", (block) => walkBlock(block, visit));
    // A list that held only reasoning would be refused as empty.
    walked = withField(walked, "content", blocks === content || blocks.length > 0 ? blocks : null);
  }
  if (message.refusal) walked = walkRefusal(walked, visit);
  if (isFields(message.audio)) walked = walkAudio(walked, message.audio, visit);
  if (calls)
    walked = withField(
      walked,
      "tool_calls",
      mapBlocks(calls, ".tool_calls", (each) => walkCall(each, visit)),
    );
  if (isFields(call)) walked = withField(walked, "function_call", walkFunction(call, String(call.name), visit));
  return walked;
}

/** A spoken reply. */
function walkAudio(message: Fields, audio: Fields, visit: Visit): Fields {
  const transcript = audio.transcript && visit({ kind: "text", text: String(audio.transcript) });
  const placeholder = visit({ kind: "media", text: audio.data ? dataUrl("audio/*", audio.data) : String(audio.id) });
  if (!placeholder) return transcript ? { ...message, audio: { ...audio, transcript } } : message;
  const words = lines(transcript || audio.transcript, placeholder);
  return { ...without(message, "audio"), content: appendText(message.content, words) };
}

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
  const media = (text: unknown, name?: unknown, detail?: unknown): Fields | null =>
    walkFile(block, { text: String(text), detail, callId }, name, visit);
  switch (block.type) {
    case "text":
      return edit(block, { kind: "text", text: string(block.text, ".text") }, visit, (text) => ({ ...block, text }));
    case "refusal":
      return walkRefusal(block, visit);
    case "thinking": {
      const text = lines(...[block.thinking].flat().map((chunk) => valueAt(chunk, "text") ?? chunk));
      return edit(block, { kind: "reasoning", text }, visit);
    }
    case "image_url":
    case "audio_url":
    case "video_url":
    case "document_url": {
      const [given, path] = [block[block.type], `.${block.type}`];
      const { url, detail } = typeof given === "string" ? ({ url: given } as Fields) : fields(given, path);
      return media(string(url, `${path}.url`), block.document_name, detail);
    }
    case "input_audio": {
      const audio = fields(block.input_audio, ".input_audio");
      return media(dataUrl(`audio/${audio.format}`, audio.data));
    }
    case "file": {
      const file = fields(block.file, ".file");
      return media(file.file_data ?? file.file_id, file.filename);
    }
    default:
      return opaque(block, visit, callId);
  }
}

/** Where Gemini's compatible endpoint signs a call. */
export const signatureOf = ({ extra_content: extra }: Fields): unknown =>
  valueAt(valueAt(extra, "google"), "thought_signature");

function walkCall(given: Fields, visit: Visit): Fields {
  const signature = signatureOf(given);
  const isForeign = signature && visit({ kind: "sealed", text: String(signature) }) === null;
  const call = isForeign ? without(given, "extra_content") : given;
  const callId = string(call.id, ".id");
  if (isFields(call.custom)) {
    const { name, input } = call.custom;
    const link = { callId, tool: String(name), source: call, isFreeform: true };
    const text = visit({ kind: "call", text: string(input, ".custom.input"), ...link });
    return text ? { ...call, custom: { ...call.custom, input: text } } : call;
  }
  return withField(call, "function", walkFunction(fields(call.function, ".function"), callId, visit, call));
}

function walkFunction(call: Fields, callId: string, visit: Visit, source?: Fields): Fields {
  // Some compatible servers send the arguments already parsed.
  const isParsed = isFields(call.arguments);
  const json = isParsed ? JSON.stringify(call.arguments) : string(call.arguments ?? "", ".function.arguments");
  const text = visit({ kind: "call", text: json, callId, tool: string(call.name, ".function.name"), source });
  return text ? { ...call, arguments: isParsed ? JSON.parse(text) : text } : call;
}
