import type { Failure } from "./generated/types/Failure.js";
/** Gathers what an SDK's error, a response body or a string says about a failure. Never throws. */
export declare function failureOf(error: unknown): Failure;
