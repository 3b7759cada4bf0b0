import { toJson } from "./wasm/json.js";

/** Fields that may hold usage, or lead to it. */
const HOLDERS =
  /^(usage(_?metadata)?|(response_)?metadata|message|response|finalStep|steps|x_groq|raw|iterations|server_tool_use)$/i;
const COUNTS = /tokens$|count$|_requests$|^total$/i;
/** The deepest count is `steps[n].usage.raw.iterations[n].input_tokens`. */
const DEPTH = 6;

/** Copies the fields of a response that bear on usage, so that its content never crosses into the core. */
export function usageJson(response: unknown): string {
  return toJson(usageOf(response), "response", "invalid_option");
}

function usageOf(response: unknown, depth = DEPTH): unknown {
  if (typeof response === "number") return response;
  if (typeof response !== "object" || response === null || depth < 0) return null;
  // A streaming result's getters make promises, and the caller will never see these ones reject.
  if (response instanceof Promise) response.catch(() => {});
  if (Array.isArray(response)) return response.slice(-4).map((entry) => usageOf(entry, depth - 1));
  const picked: Record<string, unknown> = {};
  for (const name of fieldNames(response)) {
    if (name !== "type" && !HOLDERS.test(name) && !COUNTS.test(name)) continue;
    const value = read(response, name);
    picked[name] = name === "type" && typeof value === "string" ? value.slice(0, 64) : usageOf(value, depth - 1);
  }
  return picked;
}

/** Own fields, and the getters of the object's classes. */
export function fieldNames(object: object | null): string[] {
  if (object === null || object === Object.prototype || ArrayBuffer.isView(object)) return [];
  return [...Object.getOwnPropertyNames(object), ...fieldNames(Object.getPrototypeOf(object))];
}

function read(object: object, name: string): unknown {
  try {
    return (object as Record<string, unknown>)[name];
  } catch {
    return undefined;
  }
}
