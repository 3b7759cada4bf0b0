import { type ToolSet, wrapLanguageModel } from "ai";
import { type SdkModel } from "./ai-sdk-stream.js";
import { type AdapterOptions, listed, type NamedConversations } from "./options.js";
type GivenModel = Parameters<typeof wrapLanguageModel>[0]["model"];
export interface AiSdkOptions<Tools extends ToolSet> extends AdapterOptions<GivenModel> {
    /** Your tools. The SDK goes on running them. */
    tools?: Tools | undefined;
}
export interface Folded<Tools extends ToolSet> extends NamedConversations {
    /** Fits each request, and falls back through your models. */
    model: SdkModel;
    /** Yours, and contextfold's as dynamic tools. */
    tools: Tools;
}
/**
 * Gives `generateText`, `streamText` or an agent a `model` and `tools` that stay inside the window.
 * Name a conversation with `providerOptions: { contextfold: { conversation: id } }`.
 */
export declare function contextfold<Tools extends ToolSet = Record<never, never>>({ tools: given, models: entries, ...options }: AiSdkOptions<Tools>): Promise<Folded<Tools>>;
/** Your tools as a catalog's `tools`, so that only those a request needs are sent. Give them to `contextfold` too. */
export declare function catalogTools(tools: ToolSet): Promise<ReturnType<typeof listed>[]>;
export {};
