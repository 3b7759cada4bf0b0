import { type Context } from "../context/context.js";
import type { Model } from "../context/options.js";
import type { ToolCall } from "../context/tools.js";
import { type ToolResult } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { AdapterOptions, NamedConversations } from "./options.js";
export interface Conversation {
    id: string | undefined;
    context: Context;
    /** The texts of its last request, and our replies since. Its archive holds nothing else. */
    seen: string[];
    replies: string[];
    /** How many calls, to a model or a tool, are in flight. */
    open: number;
    /** The ids of the last reply's calls to our tools, until they are answered. */
    unanswered: Set<string | undefined>;
    /** The state that the store holds, as far as this process knows, and the last write of it. */
    saved?: string | undefined;
    saving?: Promise<unknown>;
}
/**
 * A conversation with an id is found by it, and saved in the store. One without is recognised by its
 * history: a request continues it only if the request holds all that the conversation's archive can hold.
 */
export declare class Conversations<M> implements NamedConversations {
    #private;
    constructor({ maxConversations, ...options }: Omit<AdapterOptions<M>, "models">, models: (Model & {
        model: M;
    })[]);
    /** The name of each tool that a context may add. It also finds any mistake in the options. */
    toolNames(): Promise<string[]>;
    /** The conversation that `body` belongs to. It stays open until `close`. */
    open(id: string | undefined, body: Fields): Promise<Conversation>;
    close(conversation: Conversation): Promise<void>;
    /** Answers a call. Where its conversation is not known, a new one does, whose archive is empty. */
    answer(from: Conversation | string | undefined, { id, ...call }: ToolCall & {
        id: string | undefined;
    }, signal?: AbortSignal): Promise<ToolResult>;
    readonly context: (id: string) => Promise<Context>;
    readonly forget: (id: string) => Promise<void>;
}
