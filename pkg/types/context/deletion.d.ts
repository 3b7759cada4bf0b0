import type { Session } from "./session.js";
/** The state changes last, so a deletion that failed half-way can be run again. */
export declare function deleteArchive(session: Session, signal: AbortSignal | undefined): Promise<void>;
