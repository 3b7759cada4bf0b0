import type { CallOptions } from "../abort.js";
import { type Context } from "../context/context.js";
import type { ContextOptions } from "../context/options.js";
import { type Fields } from "../formats/shape.js";
import type { Breakdown } from "../generated/types/Breakdown.js";
import type { Compaction } from "../generated/types/Compaction.js";
import type { Explanation } from "../generated/types/Explanation.js";
import type { Recording } from "./recording.js";
export interface ReplayOptions extends CallOptions, Pick<ContextOptions, "compaction" | "summarize" | "summarizeLocally" | "onEvent"> {
    /** Default: the model that the recording names. */
    model?: string | undefined;
    contextWindow?: number | undefined;
    maxOutputTokens?: number | undefined;
}
/** One request of the conversation, as contextfold would have sent it. */
export interface Turn {
    /** From 1. */
    turn: number;
    /** How many turns there are. */
    turns: number;
    /** How many of the recording's messages lead up to it. */
    messages: number;
    tokens: number;
    /** Its size if nothing were compacted. */
    uncompacted: number;
    threshold: number;
    contextWindow: number;
    breakdown: Breakdown;
    compaction?: Compaction;
    /** What the model would get. Absent, with `error` saying why, when the turn cannot fit the window. */
    request?: Fields;
    error?: string;
    /** Reads the archive. It stays usable until you dispose it. */
    context: Context;
}
/** Prepares a request for each point at which the model spoke. All sizes are exact counts, scaled to the model. */
export declare function replay(recording: Recording, options?: ReplayOptions): AsyncGenerator<Turn>;
/** Where the tokens of the whole recording go, with nothing compacted. */
export declare function inspect(recording: Recording, options?: ReplayOptions): Promise<Explanation>;
