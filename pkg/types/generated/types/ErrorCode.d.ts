/**
 * What kind of thing went wrong. The names are stable.
 */
export type ErrorCode = "invalid_option" | "invalid_body" | "invalid_state" | "invalid_resource" | "limit_exceeded" | "does_not_fit" | "not_found" | "store_failed" | "model_failed" | "load_failed" | "aborted" | "disposed" | "internal";
