import type { Format } from "./format.js";
/** The request formats that a context can work in. */
export type FormatName = "anthropic" | "openai-chat" | "openai-responses" | "gemini" | "ai-sdk";
export declare const formats: Record<FormatName, Format>;
