import { aiSdk } from "./ai-sdk.js";
import { anthropic } from "./anthropic.js";
import type { Format } from "./format.js";
import { gemini } from "./gemini.js";
import { openaiChat } from "./openai-chat.js";
import { openaiResponses } from "./openai-responses.js";

/** The request formats that a context can work in. */
export type FormatName = "anthropic" | "openai-chat" | "openai-responses" | "gemini" | "ai-sdk";

export const formats: Record<FormatName, Format> = {
  anthropic,
  "openai-chat": openaiChat,
  "openai-responses": openaiResponses,
  gemini,
  "ai-sdk": aiSdk,
};
