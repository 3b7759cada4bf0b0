export { catalogTools, contextfold, type LangChainOptions } from "../adapters/langchain.js";
export type { ModelEntry, NamedConversations } from "../adapters/options.js";
