// How each format is written and what makes it valid, stated apart from the product's own reading of it.
import { anthropic } from "./anthropic.js";
import { openaiChat } from "./openai-chat.js";

export const dialects = [anthropic, openaiChat];
export const dialectOf = (format) => dialects.find((dialect) => dialect.format === format);
export { anthropic, openaiChat };
