import type { Context } from "../context/context.js";
import type { Engine } from "../wasm/engine.js";
import type { History, Seen } from "./history.js";
import type { Name } from "./records.js";
export interface Conversation {
    name: Name | undefined;
    context: Context;
    /** The messages of its last request, and our replies since. Its archive holds nothing else. Not kept with a name. */
    seen?: Seen[] | undefined;
    replies: string[];
    /** How many calls, to a model or a tool, are in flight. */
    open: number;
    /** The ids of the last reply's calls to our tools, until they are answered. */
    unanswered: Set<string | undefined>;
    /** The state that the store holds, as far as this process knows. */
    saved?: string | undefined;
    hasStepped?: boolean;
    /** The host has given it a pin, a goal or a plan. */
    hasStanding?: boolean;
    isForgotten?: boolean;
}
export declare class Pool {
    #private;
    constructor(limit: number);
    get all(): Conversation[];
    named({ id, agent }: Name): Conversation | undefined;
    /** A request continues a conversation only if it holds all that the conversation's archive can hold. */
    continuedBy(engine: Engine, history: History): Conversation | undefined;
    /**
     * Adds or renews a conversation, and returns the one that made room for it. That one's context
     * is not disposed, as a call may still hold it: the garbage collector frees it.
     */
    touch(engine: Engine, conversation: Conversation): Conversation | undefined;
    remove(conversation: Conversation): void;
}
