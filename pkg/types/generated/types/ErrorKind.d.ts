/**
 * Why a request failed.
 */
export type ErrorKind = "context_overflow" | "max_tokens" | "rate_limit" | "overloaded" | "timeout" | "network" | "quota" | "auth" | "invalid_request" | "unknown";
