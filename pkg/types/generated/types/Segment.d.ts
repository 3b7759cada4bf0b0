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
     * The model wants its calls signed, and these may not be.
     */
    unsigned: boolean;
} | {
    "type": "insert";
    role: Role;
    text: string;
};
