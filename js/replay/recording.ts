import { describe } from "../error.js";
import { type FormatName, formats } from "../formats/index.js";
import { type Fields, isFields, without } from "../formats/shape.js";
import { readLog } from "./logs/index.js";
import { recognise, unreadable } from "./recognise.js";

/** A saved conversation. */
export interface Recording {
  format: FormatName;
  /** A request body that holds all of it. */
  body: Fields;
  /** For a file of several requests: which one was read, in a sentence. */
  note?: string;
}

/** Where requests keep their conversation, and then where agent benchmarks do. */
const CONVERSATION_FIELDS = ["messages", "input", "contents", "prompt", "history", "traj"];
/** A request may give one user message as a string in these. */
const PROMPT_FIELDS = ["input", "contents", "prompt"];

/** The field that holds a request's conversation, if it is one. */
export const conversationField = (body: Fields): string | undefined =>
  CONVERSATION_FIELDS.find((field) => Array.isArray(body[field])) ??
  PROMPT_FIELDS.find((field) => typeof body[field] === "string");

/**
 * Reads a request body, a message array, a list of requests or a coding agent's session log, as JSON
 * or JSON Lines. It recognises the format unless given one.
 */
export function readRecording(text: string, format?: FormatName): Recording {
  const requests = requestsIn([parse(text.trim())].flat());
  // Each request of one conversation holds those before it.
  const longest = requests.reduce((best, request) => (lengthOf(request) >= lengthOf(best) ? request : best));
  const { body, field } = longest;
  if (lengthOf(longest) === 0) throw unreadable("found no messages");

  const name = format ?? recognise(body, field);
  const isPrompt = typeof body[field] === "string";
  const messages = isPrompt ? [formats[name].textMessage("user", String(body[field]))] : body[field];
  const note = `Of the ${requests.length} requests in the file, number ${requests.indexOf(longest) + 1} is the longest, and was read.`;
  return {
    format: name,
    body: { ...without(body, field), [formats[name].messagesField]: messages },
    ...(requests.length > 1 && { note }),
  };
}

function parse(text: string): unknown {
  if (text === "") throw unreadable("the input is empty");
  if (text.includes("\0")) throw unreadable("it is not UTF-8 text");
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

interface Request {
  body: Fields;
  field: string;
}

const lengthOf = ({ body, field }: Request): number => [body[field]].flat().length;

/** At least one request: the records are a log's entries, messages, or requests themselves. */
function requestsIn(records: unknown[]): Request[] {
  const objects = records.filter(isFields);
  const log = readLog(objects);
  const areMessages = records.length === 0 || objects.some((record) => "role" in record || "parts" in record);
  if (!log && areMessages) return [{ body: { messages: records }, field: "messages" }];

  const requests = (log ? [log] : objects).flatMap((record) => {
    // Batch files and request logs put each request in an envelope.
    const body = [record.body, record.request].find(isFields) ?? record;
    const field = conversationField(body);
    return field ? [{ body, field }] : [];
  });
  if (requests.length === 0) throw unreadable('found neither a "messages" list nor messages with a "role"');
  return requests;
}
