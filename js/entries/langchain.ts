// Not every runtime can load the embedded modules, so this entry leaves that to the package's own.
import "contextfold";

export { catalogTools, contextfold, type LangChainOptions } from "../adapters/langchain.js";
export type { ModelEntry, NamedConversations } from "../adapters/options.js";
