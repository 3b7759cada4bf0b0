/**
 * Why the loop ended.
 */
export type StopReason = "finished" | "cut_off" | "interrupted" | "tool_calls" | "max_steps";
