import { describe, type ErrorCode, invalid } from "../error.js";
import { checkLimit, LIMITS } from "../limits.js";

type Replacer = (key: string, value: unknown) => unknown;

/** Serialises a value for the core, whose JSON parser rejects half a surrogate pair. */
export function toJson(value: unknown, field: string, code: ErrorCode, replacer?: Replacer): string {
  const json = stringify(value, field, code, replacer);
  checkLimit(json.length, LIMITS.json, field);
  // JSON.stringify escapes a surrogate only when it is unpaired.
  return json.includes("\\ud") ? json.replace(/\\(?:\\|ud[89a-f]..)/g, (m) => (m.length > 2 ? "\ufffd" : m)) : json;
}

function stringify(value: unknown, field: string, code: ErrorCode, replacer?: Replacer): string {
  try {
    return JSON.stringify(value, replacer) ?? "null";
  } catch (cause) {
    throw invalid(code, field, `cannot be written as JSON (${describe(cause)})`, cause);
  }
}
