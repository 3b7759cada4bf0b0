export { catalogTools, contextfold, type LangChainOptions } from "../adapters/langchain.js";
export type { ModelEntry, NamedContext, NamedConversations } from "../adapters/options.js";
