// Reads a conversation in the shapes that people save one.
import { ContextfoldError, describe } from "../error.js";
import { type FormatName, formats } from "../formats/index.js";
import { type Fields, isFields, without } from "../formats/shape.js";

/** A saved conversation. */
export interface Recording {
  format: FormatName;
  /** A request body that holds all of it. */
  body: Fields;
}

/** Reads a request body, a message array or JSON Lines, and recognises the format unless given one. */
export function readRecording(text: string, format?: FormatName): Recording {
  const saved = parse(text.trim());
  const given = Array.isArray(saved) ? fromRecords(saved) : saved;
  const body = isFields(given) && "role" in given ? { messages: [given] } : given;
  if (!isFields(body)) throw unreadable("expected a request body, a message array or JSON Lines");
  const name = format ?? recognise(body);
  const field = formats[name].messagesField;
  const source = [field, "messages", "prompt"].find((each) => body[each]) ?? field;
  const messages = body[source];
  if (!Array.isArray(messages)) throw unreadable(`found no "${field}" list`);
  if (messages.length === 0) throw unreadable("found no messages");
  return { format: name, body: { ...without(body, source), [field]: messages } };
}

function unreadable(problem: string, cause?: unknown): ContextfoldError {
  return new ContextfoldError("invalid_body", `not a conversation: ${problem}`, {}, cause);
}

function parse(text: string): unknown {
  if (text === "") throw unreadable("the input is empty");
  try {
    return JSON.parse(text);
  } catch (wholeError) {
    return text.split(/\r\n?|\n/).flatMap((line, index) => {
      try {
        return line.trim() === "" ? [] : [JSON.parse(line)];
      } catch (lineError) {
        if (index === 0) throw unreadable(`invalid JSON (${describe(wholeError)})`, wholeError);
        throw unreadable(`line ${index + 1} is invalid JSON (${describe(lineError)})`, lineError);
      }
    });
  }
}

/** Records are messages, request bodies (the last holds the most), or a log's entries around messages. */
function fromRecords(records: unknown[]): Fields {
  const last = records.at(-1);
  if (isFields(last) && !last.type && listOf(last)) return last;
  const entries = records.filter((record): record is Fields => isFields(record) && isFields(record.message));
  if (entries.length === 0) return { messages: records };

  // Such logs give each block of a message an entry of its own, and interleave those of sub-agents.
  const messages: Fields[] = [];
  for (const entry of entries.filter((each) => !each.isSidechain)) {
    const message = entry.message as Fields;
    const previous = messages.at(-1);
    if (previous?.role === message.role && Array.isArray(previous?.content) && Array.isArray(message.content)) {
      previous.content.push(...message.content);
    } else {
      messages.push(message);
    }
  }
  return { messages, model: messages.findLast((message) => message.model)?.model };
}

const listOf = ({ messages, input, contents, prompt }: Fields): unknown[] | undefined =>
  [messages, input, contents, prompt].find(Array.isArray);

function recognise(body: Fields): FormatName {
  const messages = (listOf(body) ?? []).filter(isFields);
  const blocks = messages.flatMap(({ content }) => (Array.isArray(content) ? content.filter(isFields) : []));
  const hasBlock = (...types: string[]): boolean => blocks.some(({ type }) => types.includes(String(type)));
  const tools = Array.isArray(body.tools) ? body.tools.filter(isFields) : [];
  if ("contents" in body || messages.some((message) => "parts" in message)) return "gemini";
  const isResponses =
    "input" in body ||
    hasBlock("input_text", "output_text", "input_image", "input_file") ||
    messages.some(({ type, call_id }) => type === "reasoning" || call_id);
  if (isResponses) return "openai-responses";
  const isAiSdk =
    ["prompt", "instructions", "maxOutputTokens"].some((field) => field in body) ||
    hasBlock("tool-call", "tool-result", "reasoning") ||
    blocks.some((block) => "mediaType" in block || "image" in block);
  if (isAiSdk) return "ai-sdk";
  if (messages.some((message) => message.role === "tool" || "tool_calls" in message)) return "openai-chat";
  const isAnthropic =
    hasBlock("tool_use", "tool_result", "thinking", "redacted_thinking", "image", "document") ||
    "system" in body ||
    tools.some((tool) => "input_schema" in tool);
  return isAnthropic ? "anthropic" : "openai-chat";
}
