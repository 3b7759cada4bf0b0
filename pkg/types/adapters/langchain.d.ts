import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { type AgentMiddleware } from "langchain";
import { type AdapterOptions, listed, type NamedConversations } from "./options.js";
export type LangChainOptions = AdapterOptions<BaseChatModel>;
/**
 * Middleware for `createAgent` that keeps it inside the window. Put it last, so that it sees the
 * final request. A conversation is named by its `thread_id`.
 */
export declare function contextfold({ models: entries, ...options }: LangChainOptions): Promise<AgentMiddleware & NamedConversations>;
/** Your tools as a catalog's `tools`, so that only those a request needs are sent. Give them to the agent too. */
export declare function catalogTools(tools: readonly StructuredToolInterface[]): ReturnType<typeof listed>[];
