import type { ErrorCode } from "./generated/types/ErrorCode.js";
export type { ErrorCode };
/** Every failure that contextfold throws. Switch on `code`; the message is for people. */
export declare class ContextfoldError extends Error {
    /** Consoles show the name of the class, which a minifier would change. */
    static readonly name = "ContextfoldError";
    readonly name = "ContextfoldError";
    readonly code: ErrorCode;
    /** The input at fault, as a path such as `body.messages[3].role`. */
    readonly field: string | undefined;
    /** Further facts, which depend on the code. */
    readonly details: Readonly<Record<string, unknown>>;
    constructor(code: ErrorCode, message: string, details?: Record<string, unknown>, cause?: unknown);
}
/** An error about one field of the input. */
export declare function invalid(code: ErrorCode, field: string, problem: string, cause?: unknown): ContextfoldError;
/** Checks an option or an argument. */
export declare function expect(isValid: unknown, field: string, expected: string): void;
/** Whether an optional callback was given. */
export declare function hasCallback(value: unknown, field: string): boolean;
/** The message of whatever a callback threw. */
export declare function describe(thrown: unknown): string;
/** Calls into WebAssembly, turning what it throws into a `ContextfoldError`. */
export declare function guard<T>(call: () => T, cause?: unknown): T;
