import type { Model } from "../context/options.js";
import type { ToolCall } from "../context/tools.js";
import type { ToolResult } from "../formats/format.js";
import type { Fields } from "../formats/shape.js";
import type { AdapterOptions } from "./options.js";
import { type Conversation, Pool } from "./pool.js";
import { type Name, Records, type Standing } from "./records.js";
/** A conversation with a name is found by it, and saved in the store. One without is recognised by its history. */
export declare class Conversations<M> {
    #private;
    readonly pool: Pool;
    readonly records: Records;
    constructor({ maxConversations, ...options }: Omit<AdapterOptions<M>, "models">, models: (Model & {
        model: M;
    })[]);
    /** The name of each tool that a context may add. It also finds any mistake in the options. */
    toolNames(): Promise<string[]>;
    /** The conversation that `body` belongs to. It stays open until `close`. */
    open(name: Name | undefined, body: Fields, signal?: AbortSignal): Promise<Conversation>;
    /** Saves the conversation. An abort ends the wait for that, and the state is saved all the same. */
    close(conversation: Conversation, signal?: AbortSignal): Promise<void>;
    /** Does `work` outside a step, and saves what it has changed. */
    use<T>(from: Conversation | Name | undefined, work: (conversation: Conversation) => Promise<T>, signal?: AbortSignal): Promise<T>;
    /** Answers a call. Where its conversation is not known, a new one does, whose archive is empty. */
    answer(from: Conversation | Name | undefined, { id, ...call }: ToolCall & {
        id?: string | undefined;
    }, signal?: AbortSignal): Promise<ToolResult>;
    /** The conversation of this name, as the store now has it. Without a name, a new one. */
    find(name: Name | undefined, signal?: AbortSignal): Promise<Conversation>;
}
export declare function impose(conversation: Conversation, standing: Standing): void;
export declare function named(id: string, agent?: string): Name;
