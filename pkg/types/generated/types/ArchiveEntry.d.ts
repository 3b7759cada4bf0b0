import type { PartKind } from "./PartKind.js";
import type { Role } from "./Role.js";
import type { Tier } from "./Tier.js";
/**
 * One archived text.
 */
export type ArchiveEntry = {
    /**
     * What `restore` and the model's `restore_tool_result` take.
     */
    id: string;
    /**
     * Whose message it was in.
     */
    role: Role;
    /**
     * What it was.
     */
    kind: PartKind;
    /**
     * The tool that it called or came from.
     */
    tool?: string;
    /**
     * Roughly what it cost in the request.
     */
    tokens: number;
    /**
     * Its length as a JavaScript string.
     */
    length: number;
    /**
     * The tier that first took it out. Absent for a result that was too large when it arrived.
     */
    tier?: Tier;
};
