import type { Part } from "../formats/format.js";
import type { CoreConversation, MessageWriter } from "../generated/core.js";
import type { Engine } from "./engine.js";
/** Streams parts into the core. The writer that holds them must be emptied before the next call. */
export declare function writeParts(engine: Engine, core: CoreConversation, parts: Part[]): MessageWriter;
