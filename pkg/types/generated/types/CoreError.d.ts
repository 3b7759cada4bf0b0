import type { ErrorCode } from "./ErrorCode.js";
import type { JsonValue } from "./serde_json/JsonValue.js";
/**
 * A failure, with a message for people and details for programs.
 */
export type CoreError = {
    /**
     * The kind of failure.
     */
    code: ErrorCode;
    /**
     * What failed and why.
     */
    message: string;
    /**
     * Structured facts, such as the `field` at fault.
     */
    details: {
        [key in string]: JsonValue;
    };
};
