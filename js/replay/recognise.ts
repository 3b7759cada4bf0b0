// Tells which provider's format a saved request body is in.
import { ContextfoldError } from "../error.js";
import type { FormatName } from "../formats/index.js";
import { type Fields, objectsIn } from "../formats/shape.js";

export function unreadable(problem: string, cause?: unknown): ContextfoldError {
  return new ContextfoldError("invalid_body", `not a conversation: ${problem}`, {}, cause);
}

/** `field` is the one that holds the conversation. */
export function recognise(body: Fields, field: string): FormatName {
  const messages = objectsIn(body[field]);
  const blocks = messages.flatMap(({ content }) => objectsIn(content));
  const hasBlock = (...types: string[]): boolean => blocks.some(({ type }) => types.includes(String(type)));

  // These two would pass for a format that they resemble, and be miscounted.
  if (messages.some(({ parts }) => objectsIn(parts).some((part) => "type" in part))) {
    throw unreadable("these are the AI SDK's UI messages; save what convertToModelMessages returns");
  }
  if (blocks.some((block) => !block.type && ("text" in block || "toolUse" in block))) {
    throw unreadable('its content blocks have no "type", as in Bedrock Converse, which is not a supported format');
  }

  if (field === "contents" || messages.some((message) => "parts" in message)) return "gemini";
  const isResponses =
    field === "input" ||
    hasBlock("input_text", "output_text", "input_image", "input_file") ||
    messages.some(({ type, call_id }) => type === "reasoning" || call_id);
  if (isResponses) return "openai-responses";
  const isAiSdk =
    field === "prompt" ||
    ["instructions", "maxOutputTokens"].some((name) => name in body) ||
    hasBlock("tool-call", "tool-result", "reasoning") ||
    blocks.some((block) => "mediaType" in block || "image" in block);
  if (isAiSdk) return "ai-sdk";
  if (messages.some((message) => message.role === "tool" || "tool_calls" in message)) return "openai-chat";
  const isAnthropic =
    hasBlock("tool_use", "tool_result", "thinking", "redacted_thinking", "image", "document") ||
    "system" in body ||
    objectsIn(body.tools).some((tool) => "input_schema" in tool);
  return isAnthropic ? "anthropic" : "openai-chat";
}
