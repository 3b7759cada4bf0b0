import { type Fields, isFields, valueAt } from "../../formats/shape.js";

/** A session is one document with `messages`, or lines that add a message, repeat it or `$set` them all. */
export function readGeminiCli(entries: Fields[]): Fields | undefined {
  const written = entries.flatMap((entry) => valueAt(entry.$set ?? entry, "messages") ?? entry).filter(isFields);
  if (!written.some(({ type }) => type === "gemini")) return undefined;
  const latest = new Map(written.map((message) => [message.id ?? message, message]));
  const messages = [...latest.values()].filter(({ type }) => type === "user" || type === "gemini");
  return {
    contents: messages.flatMap(contentsOf).filter(({ parts }) => parts.length > 0),
    model: messages.findLast(({ model }) => model)?.model,
  };
}

/** A reply holds its calls, and each call its result. */
function contentsOf({ type, content, toolCalls }: Fields): { role: string; parts: unknown[] }[] {
  if (type === "user") return [{ role: "user", parts: partsOf(content) }];
  const calls = [toolCalls].flat().filter(isFields);
  const asked = calls.map(({ id, name, args }) => ({ functionCall: { id, name, args } }));
  return [
    { role: "model", parts: [...partsOf(content), ...asked] },
    { role: "user", parts: calls.flatMap(({ result }) => partsOf(result)) },
  ];
}

const partsOf = (content: unknown): unknown[] =>
  [content || []].flat().map((part) => (typeof part === "string" ? { text: part } : part));
