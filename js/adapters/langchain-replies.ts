// What providers send of an earlier reply, besides its content and its `tool_calls`.
import type { AIMessage, ToolCall } from "@langchain/core/messages";
import { type Fields, isFields, objectsIn } from "../formats/shape.js";

/** A reply's calls. One that could not be parsed is not in `tool_calls`, and is sent from the provider's own copy. */
export function callsOf({
  tool_calls: calls = [],
  content,
  additional_kwargs,
  response_metadata,
}: AIMessage): ToolCall[] {
  const copies = [
    ...(calls.length > 0 ? [] : objectsIn(additional_kwargs.tool_calls)),
    ...objectsIn(content).filter(({ type }) => type === "tool_use"),
    ...objectsIn((response_metadata as Fields).output).filter(({ type }) => type === "function_call"),
  ];
  const all = [...calls];
  for (const copy of copies) {
    const id = String(copy.call_id ?? copy.id);
    const { name, arguments: text, input = text } = isFields(copy.function) ? copy.function : copy;
    if (!all.some((call) => call.id === id)) all.push({ id, name: String(name), args: argumentsOf(input) });
  }
  return all;
}

function argumentsOf(input: unknown): Fields {
  try {
    const parsed = typeof input === "string" ? JSON.parse(input) : input;
    if (isFields(parsed)) return parsed;
  } catch {
    // A rewritten call must have an object, so the text goes inside one.
  }
  return { arguments: input };
}

/** The text in a reply's `additional_kwargs`: its thoughts, a call in the oldest spelling, and the work of hosted tools. */
export function privateTextOf({ additional_kwargs }: AIMessage): string {
  const { reasoning_content: thoughts, function_call: call, tool_outputs } = additional_kwargs;
  // An image is not priced as text.
  const hosted = objectsIn(tool_outputs).filter(({ type }) => type !== "image_generation_call");
  const others = [...(call ? [call] : []), ...hosted].map((each) => JSON.stringify(each));
  return [...(typeof thoughts === "string" ? [thoughts] : []), ...others].join("\n");
}
