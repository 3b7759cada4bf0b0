import { type Format, type Outline } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { CoreConversation } from "../generated/core.js";
import type { Request } from "../generated/types/Request.js";
import type { Segment } from "../generated/types/Segment.js";
import type { Serving } from "../generated/types/Serving.js";
import type { Engine } from "../wasm/engine.js";
import { Tracker } from "./tracker.js";
/** The caller's request body on one side, and the core's ledgers on the other. */
export declare class Transcript {
    #private;
    readonly header: Tracker;
    readonly history: Tracker;
    constructor(engine: Engine, core: CoreConversation, format: Format);
    /** Tells the core what has changed in the conversation. */
    syncHistory({ messages, field, offset }: Outline): void;
    /** The same for the system prompt and the tools. */
    syncHeader({ system, tools, field, offset }: Outline): void;
    /** Builds the request that the core laid out. Untouched messages are the caller's own objects. */
    assemble(body: Fields, messages: unknown[], layout: Segment[], model: Serving, outputLimit?: number): Fields;
}
/** The fields of an outline that the core needs, checked. */
export declare function requestedOf({ model, outputLimit, addedThinking, }: Outline): Pick<Request, "model" | "outputLimit" | "addedThinking">;
