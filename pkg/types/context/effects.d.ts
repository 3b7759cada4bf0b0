import type { CallbackOptions } from "../abort.js";
import { type Format } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { Effect } from "../generated/types/Effect.js";
import type { Reply } from "../generated/types/Reply.js";
import type { Segment } from "../generated/types/Segment.js";
import type { Serving } from "../generated/types/Serving.js";
import type { Store } from "../stores/store.js";
import type { ContextOptions } from "./options.js";
import type { Transcript } from "./transcript.js";
/** The last message of each summary request, which tells one apart when a summariser hands it back. */
export declare const summaryInstructions: WeakSet<object>;
/** What one task's effects work on. */
export interface Workbench {
    options: ContextOptions;
    format: Format;
    store: Store;
    transcript: Transcript;
    /** Builds a request from the body that is being prepared. */
    build?: (layout: Segment[], model: Serving, outputLimit?: number) => Fields;
}
export type EffectOf<Type> = Extract<Effect, {
    type: Type;
}>;
/** The effects that are one call to the host, within the time limit. */
export type Errand = Exclude<Effect, EffectOf<"discover" | "disclose" | "call" | "wait">>;
export declare function perform(effect: Errand, bench: Workbench, call: CallbackOptions): Promise<Reply>;
/** The text at `key`, or none if the store has lost it. */
export declare function readStored(store: Store, key: string): Promise<string>;
