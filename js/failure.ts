import type { Fields } from "./formats/shape.js";
import type { Failure } from "./generated/types/Failure.js";

const MAX_CHARS = 8000;
const MAX_OBJECTS = 40;

// Only known fields are read, since errors also hold the request, with its prompt and credentials.
const STATUSES = ["status", "statusCode", "status_code", "httpStatusCode", "code"];
const HEADERS = ["headers", "responseHeaders"];
/** Fields whose value means nothing without its name. */
const LABELLED = ["code", "n_ctx", "n_prompt_tokens", "retryDelay"];
const TEXTS = [
  ...["message", "Message", "msg", "errorMessage", "status_msg", "detail", "raw", "param", "statusText"],
  ...["name", "type", "status", "reason", "error_code", "error_type", "lc_error_code", "quotaId"],
];
const NESTED = [
  ...["error", "body", "responseBody", "data", "details", "violations", "metadata", "base_resp"],
  ...["errorDetails", "innererror", "response", "$metadata", "$response", "cause", "errors"],
];

/** Gathers what an SDK's error, a response body or a string says about a failure. Never throws. */
export function failureOf(error: unknown): Failure {
  const failure: Failure = { text: "", nowMs: Date.now() };
  const lines = new Set<string>();
  const objects = new Set<object>();

  function gather(value: unknown): void {
    if (typeof value === "string") lines.add(value.slice(0, MAX_CHARS / 2));
    if (typeof value !== "object" || value === null || objects.has(value) || objects.size >= MAX_OBJECTS) return;
    objects.add(value);
    try {
      if (Array.isArray(value)) value.slice(0, MAX_OBJECTS).forEach(gather);
      else read(value as Fields);
    } catch {
      // A getter threw. What the other objects say still stands.
    }
  }

  function read(fields: Fields): void {
    // The AI SDK's RetryError holds every attempt, and only the last one still matters.
    if (fields.lastError) {
      gather(fields.lastError);
      return;
    }
    // A DOMException's `code` is below 100, and so no status.
    const status = STATUSES.map((key) => Number(fields[key])).find((n) => Number.isInteger(n) && n >= 400 && n < 600);
    if (status) failure.status ??= status;
    for (const key of HEADERS) {
      const [seconds, milliseconds] = [header(fields[key], "retry-after"), header(fields[key], "retry-after-ms")];
      if (seconds) failure.retryAfter ??= seconds;
      if (milliseconds) failure.retryAfterMs ??= milliseconds;
    }
    for (const key of TEXTS) gather(fields[key]);
    // The openai and Anthropic clients name their errors by class alone.
    if (fields instanceof Error) gather(fields.constructor.name);
    for (const key of LABELLED) {
      if (typeof fields[key] === "string" || typeof fields[key] === "number") gather(`${key}: ${fields[key]}`);
    }
    for (const key of NESTED) gather(fields[key]);
  }

  gather(error);
  lines.delete("Error");
  failure.text = [...lines].join("\n").slice(0, MAX_CHARS);
  return failure;
}

function header(headers: unknown, name: string): string | undefined {
  if (typeof headers !== "object" || headers === null) return undefined;
  const value =
    typeof (headers as Headers).get === "function"
      ? (headers as Headers).get(name)
      : Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  return value?.toString();
}
