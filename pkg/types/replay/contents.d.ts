import { type Part, type Role } from "../formats/format.js";
import type { Recording } from "./recording.js";
/** A request body in no provider's format, for display. */
export interface Contents {
    model: string | undefined;
    /** Each definition as the body spells it. A provider's built-in tool has no name. */
    tools: {
        name: string | undefined;
        definition: unknown;
    }[];
    /** The system prompt, then the conversation. */
    messages: {
        role: Role;
        parts: Pick<Part, "kind" | "text" | "tool" | "callId" | "isError">[];
    }[];
}
export declare function contentsOf(recording: Recording): Contents;
