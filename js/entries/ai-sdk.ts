// Not every runtime can load the embedded modules, so this entry leaves that to the package's own.
import "contextfold";

export { type AiSdkOptions, catalogTools, contextfold, type Folded } from "../adapters/ai-sdk.js";
export type { ModelEntry, NamedConversations } from "../adapters/options.js";
