import type { CallRule } from "./CallRule.js";
import type { Role } from "./Role.js";
/**
 * A run of the request's messages, as the host is to build it.
 */
export type Segment = {
    "type": "keep";
    from: number;
    to: number;
} | {
    "type": "rewrite";
    message: number;
    parts: Array<[number, string | null]>;
    /**
     * What the model demands of calls, where those that this makes or answers may lack it.
     */
    rule: CallRule | null;
} | {
    "type": "insert";
    role: Role;
    text: string;
};
