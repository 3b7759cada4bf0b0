import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { Fields } from "../formats/shape.js";
import type { Conversation, Pool } from "./pool.js";
import type { Name } from "./records.js";
/** An agent inside a tool or another graph inherits the `thread_id`, but has a history of its own. */
export declare function nameOf(configurable: Fields | undefined, messages: BaseMessage[]): Name | undefined;
/** Leads from a tool call to a conversation that has no name. Call ids alone repeat across conversations. */
export declare class Callers {
    #private;
    constructor(pool: Pool);
    add(conversation: Conversation, messages: BaseMessage[], reply: AIMessage): void;
    find(messages: BaseMessage[], callId: string | undefined): Conversation | undefined;
}
