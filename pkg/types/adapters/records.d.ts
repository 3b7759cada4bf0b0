import type { ChecklistItem } from "../context/context.js";
import type { ContextOptions } from "../context/options.js";
export interface Name {
    id: string;
    /** Tells apart the agents that run inside one conversation, each with a history of its own. */
    agent?: string | undefined;
}
/** What the host has set. It is kept apart from the state, which a step in another process may be about to write. */
export interface Standing {
    pins?: string[];
    goal?: ChecklistItem[];
    plan?: ChecklistItem[];
}
/** Without a store no state is kept, and the rest is in memory until `release`. */
export declare class Records {
    #private;
    constructor(options: ContextOptions);
    state(name: Name, signal?: AbortSignal): Promise<string | undefined>;
    /** `save` is called in its turn, so that an older state never lands on a newer one. */
    saveState(name: Name, save: (write: (state: string) => Promise<unknown>) => Promise<void>): Promise<void>;
    /** Deletes a state and its archive. The state goes last, so a deletion that failed can be run again. */
    deleteState(name: Name): Promise<void>;
    standing(id: string, signal?: AbortSignal): Promise<Standing | undefined>;
    /** Adds the pins of `change`, and replaces the goal or the plan where it has one. */
    amend(id: string, change: Standing): Promise<void>;
    /** The agents inside a conversation, oldest first. A store need not be able to list its keys. */
    agents(id: string): Promise<Name[]>;
    enlist({ id, agent }: Name, signal?: AbortSignal): Promise<void>;
    deleteRest(id: string): Promise<void>;
    /** Follows the last of a conversation's agents out of memory. */
    release(id: string): void;
}
export declare function parsed<T>(saved: string | undefined): T | undefined;
