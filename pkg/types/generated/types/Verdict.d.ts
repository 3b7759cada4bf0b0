/**
 * How a call ended.
 */
export type Verdict = "ok" | "error" | "denied";
