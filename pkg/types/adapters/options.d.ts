import type { CallbackOptions } from "../abort.js";
import type { Context } from "../context/context.js";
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
/** Reaches the conversations that you have named. */
export interface NamedConversations {
    /** The conversation's context, to `pin`, `explain` or `restore` with. Ask again rather than keep it. */
    context(id: string): Promise<Context>;
    /** Deletes the conversation's archive and saved state. */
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
