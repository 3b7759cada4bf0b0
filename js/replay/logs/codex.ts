import { type Fields, valueAt } from "../../formats/shape.js";

/** A rollout holds the Responses API's own items, among events that repeat them. */
export function readCodex(entries: Fields[]): Fields | undefined {
  const payloads = (type: string): unknown[] =>
    entries.filter((entry) => entry.type === type).map(({ payload }) => payload);
  const input = payloads("response_item");
  if (input.length === 0) return undefined;
  const [session] = payloads("session_meta");
  return {
    input,
    model: valueAt(payloads("turn_context").at(-1), "model"),
    instructions: valueAt(valueAt(session, "base_instructions"), "text"),
  };
}
