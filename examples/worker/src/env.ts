import type { Conversation } from "./conversation.ts";

/** contextfold reads its own settings from here too, such as `DATABASE_TOOL_MODE`. */
export interface Env {
  CONVERSATIONS: DurableObjectNamespace<Conversation>;
  DB: D1Database;
  /** What clients send as a bearer token. Without one, every request is refused. */
  ACCESS_TOKEN?: string;
  /** An OpenAI-compatible endpoint. Without one, a script stands in for the model. */
  MODEL_BASE_URL?: string;
  MODEL_API_KEY?: string;
  /** Model ids in fallback order, with commas between them. */
  MODELS?: string;
  /** For models that contextfold's table does not know. */
  CONTEXT_WINDOW?: string;
}
