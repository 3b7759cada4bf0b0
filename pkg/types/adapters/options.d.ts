import type { CallbackOptions } from "../abort.js";
import type { ChecklistItem, Context } from "../context/context.js";
import type { ContextOptions, Model } from "../context/options.js";
import type { Fields } from "../formats/shape.js";
/** A framework's model, alone or with what you know of its limits. */
export type ModelEntry<M> = M | ({
    model: M;
    id?: string | undefined;
} & Omit<Model, "id" | "call">);
export interface AdapterOptions<M> extends Omit<ContextOptions, "format" | "models" | "state"> {
    /** In fallback order. */
    models: ModelEntry<M>[];
    /** How many conversations stay in memory. The one that was idle longest makes room. Default: 256. */
    maxConversations?: number | undefined;
}
/** A named conversation's context. A change resolves once it is saved, and every process then sees it. */
export interface NamedContext extends Omit<Context, "prepare" | "send" | "run" | "observe" | "observeError" | "dispose" | "pin" | "setGoal" | "setPlan"> {
    /** Adds a standing constraint. It is in every request from the next one on, and is never cut. */
    pin(text: string): Promise<void>;
    /** Sets the goal's criteria. The open ones are re-attached after each compaction. */
    setGoal(criteria: ChecklistItem[]): Promise<void>;
    /** Sets the plan, which is re-attached after each compaction. */
    setPlan(steps: ChecklistItem[]): Promise<void>;
}
/** Reaches the conversations that you have named. */
export interface NamedConversations {
    /** The conversation's context, to `pin`, `explain` or `restore` with. Ask again rather than keep it. */
    context(id: string): Promise<NamedContext>;
    /** Deletes the conversation's archive, pins and saved state, also where that can no longer be opened. */
    forget(id: string): Promise<void>;
}
/** A request in the AI SDK's format that knows how to send itself, as one step or as a summary. */
export interface Step<M> extends Fields {
    via(model: M, request: Step<M>, options: CallbackOptions): PromiseLike<unknown>;
}
/** Takes the `models` option apart. `read` gives what the model itself says. */
export declare function readModels<M>(entries: ModelEntry<M>[], isModel: (value: unknown) => boolean, read: (model: M) => Model & {
    model: M;
}): (Model & {
    model: M;
})[];
/** Lists a framework's tool in a catalog, for selection and search. The framework still runs it. */
export declare function listed(name: string, description: string | undefined, inputSchema: unknown): {
    name: string;
    description: string;
    inputSchema: Fields;
    execute: () => never;
};
