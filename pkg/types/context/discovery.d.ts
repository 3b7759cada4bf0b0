import type { Serving } from "../generated/types/Serving.js";
import type { Session } from "./session.js";
/** Asks servers for their models' windows. An answer reaches the core whenever it arrives. */
export declare class Discovery {
    #private;
    constructor(session: Session);
    /** Starts asking, and waits up to `waitMs` for the answer. Does neither while an earlier question is open. */
    ask({ index, id }: Serving, waitMs: number, signal: AbortSignal | undefined): Promise<void>;
}
