import type { CoreError } from "./generated/types/CoreError.js";
import type { ErrorCode } from "./generated/types/ErrorCode.js";
import { instances } from "./wasm/instances.js";

export type { ErrorCode };

/** Every failure that contextfold throws. Switch on `code`; the message is for people. */
export class ContextfoldError extends Error {
  /** Consoles show the name of the class, which a minifier would change. */
  static override readonly name = "ContextfoldError";
  override readonly name = "ContextfoldError";
  readonly code: ErrorCode;
  /** The input at fault, as a path such as `body.messages[3].role`. */
  readonly field: string | undefined;
  /** Further facts, which depend on the code. */
  readonly details: Readonly<Record<string, unknown>>;

  constructor(code: ErrorCode, message: string, details: Record<string, unknown> = {}, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.field = typeof details.field === "string" ? details.field : undefined;
    this.details = details;
  }
}

/** An error about one field of the input. */
export function invalid(code: ErrorCode, field: string, problem: string, cause?: unknown): ContextfoldError {
  return new ContextfoldError(code, `${field}: ${problem}`, { field }, cause);
}

/** Checks an option or an argument. */
export function expect(isValid: unknown, field: string, expected: string): void {
  if (!isValid) throw invalid("invalid_option", field, `must be ${expected}`);
}

/** Whether an optional callback was given. */
export function hasCallback(value: unknown, field: string): boolean {
  expect(value === undefined || typeof value === "function", field, "a function");
  return value !== undefined;
}

/** The message of whatever a callback threw. */
export function describe(thrown: unknown): string {
  try {
    const message = (thrown as { message?: unknown } | null)?.message ?? thrown;
    return typeof message === "object" ? JSON.stringify(message) : String(message);
  } catch {
    return "a value that cannot be shown";
  }
}

/** Calls into WebAssembly, turning what it throws into a `ContextfoldError`. */
export function guard<T>(call: () => T, cause?: unknown): T {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof ContextfoldError) throw thrown;
    if (thrown instanceof Error) {
      // A stack overflow is a RangeError, and leaves the instance as a trap does.
      if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) instances.clear();
      throw new ContextfoldError("internal", `the core failed: ${thrown.message}`, {}, thrown);
    }
    const { code, message, details } = thrown as CoreError;
    throw new ContextfoldError(code, message, details, cause);
  }
}
