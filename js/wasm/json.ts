import { describe, type ErrorCode, invalid } from "../error.js";

/** Serialises a value for the core, whose JSON parser rejects half a surrogate pair. */
export function toJson(
  value: unknown,
  field: string,
  code: ErrorCode,
  replacer?: (key: string, value: unknown) => unknown,
): string {
  try {
    const json = JSON.stringify(value, replacer) ?? "null";
    // JSON.stringify escapes a surrogate only when it is unpaired.
    return json.includes("\\ud") ? json.replace(/\\(?:\\|ud[89a-f]..)/g, (m) => (m.length > 2 ? "\ufffd" : m)) : json;
  } catch (cause) {
    throw invalid(code, field, `cannot be written as JSON (${describe(cause)})`, cause);
  }
}
