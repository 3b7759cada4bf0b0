/**
 * Who a message is from.
 */
export type Role = "system" | "user" | "assistant" | "tool";
