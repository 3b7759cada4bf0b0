export { type AiSdkOptions, catalogTools, contextfold, type Folded } from "../adapters/ai-sdk.js";
export type { ModelEntry, NamedContext, NamedConversations } from "../adapters/options.js";
