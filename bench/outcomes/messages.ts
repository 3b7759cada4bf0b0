// One neutral form of a transcript, so that every library gets the same text and is judged alike.
import type { Transcript } from "../harness/texts.ts";

export interface Call {
  id: string;
  name: string;
  /** JSON. */
  input: string;
}

export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  text: string;
  calls?: Call[];
  /** The call that a tool message answers. */
  answers?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: the transcripts' own JSON
type Json = any;

const textOf = (content: Json): string =>
  Array.isArray(content)
    ? content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n")
    : (content ?? "");

/** Reads Anthropic or OpenAI Chat messages. Thinking is left out, as the peers differ on keeping it. */
export function toNeutral(messages: Transcript["body"]["messages"]): Message[] {
  return messages.flatMap(({ role, content, tool_calls, tool_call_id }: Json): Message[] => {
    const blocks = (type: string): Json[] =>
      Array.isArray(content) ? content.filter((block) => block.type === type) : [];
    const calls: Call[] = [
      ...blocks("tool_use").map(({ id, name, input }) => ({ id, name, input: JSON.stringify(input) })),
      ...(tool_calls ?? []).map(({ id, function: call }: Json) => ({
        id,
        name: call.name,
        input: JSON.stringify(JSON.parse(call.arguments)),
      })),
    ];
    const results = blocks("tool_result").map(
      (block): Message => ({ role: "tool", text: textOf(block.content), answers: block.tool_use_id }),
    );
    const text = textOf(content);
    const hasOwn = text !== "" || calls.length > 0 || role === "tool";
    return [
      ...results,
      ...(hasOwn
        ? [{ role, text, ...(calls.length > 0 && { calls }), ...(tool_call_id && { answers: tool_call_id }) }]
        : []),
    ];
  });
}

export const piecesOf = ({ text, calls = [] }: Message): string[] =>
  [text, ...calls.map(({ input }) => input)].filter(Boolean);

/** Whether a provider would take the request: it has something to answer, and calls pair with results. */
export function isValid(request: Message[]): boolean {
  let open: string[] = [];
  for (const { answers, calls = [] } of request) {
    if (answers === undefined ? open.length > 0 : !open.includes(answers)) return false;
    open = answers === undefined ? calls.map(({ id }) => id) : open.filter((id) => id !== answers);
  }
  return open.length === 0 && request.some(({ role }) => role !== "system");
}
