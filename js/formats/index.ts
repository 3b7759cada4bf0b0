import { anthropic } from "./anthropic.js";
import type { Format } from "./format.js";
import { openaiChat } from "./openai-chat.js";

/** The request formats that a context can work in. */
export type FormatName = "anthropic" | "openai-chat";

export const formats: Record<FormatName, Format> = { anthropic, "openai-chat": openaiChat };
