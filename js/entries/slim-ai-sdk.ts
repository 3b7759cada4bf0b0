export { type AiSdkOptions, catalogTools, contextfold, type Folded } from "../adapters/ai-sdk.js";
export type { ModelEntry, NamedConversations } from "../adapters/options.js";
