// How each format is written and what makes it valid, stated apart from the product's own reading of it.
import { aiSdk } from "./ai-sdk.js";
import { anthropic } from "./anthropic.js";
import { gemini } from "./gemini.js";
import { openaiChat } from "./openai-chat.js";
import { openaiResponses } from "./openai-responses.js";

export const dialects = [anthropic, openaiChat, openaiResponses, gemini, aiSdk];
export const dialectOf = (format) => dialects.find((dialect) => dialect.format === format);
export { aiSdk, anthropic, gemini, openaiChat, openaiResponses };
