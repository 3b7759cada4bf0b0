import type { ResourceKind } from "./ResourceKind.js";
import type { JsonValue } from "./serde_json/JsonValue.js";
/**
 * A call as the host knows it, whichever mode the model used.
 */
export type InnerCall = {
    /**
     * The kind of resource.
     */
    kind: ResourceKind;
    /**
     * Its name. For a built-in tool, the tool's own.
     */
    resource: string;
    /**
     * The inner tool or action, by the name that it was given.
     */
    tool: string;
    /**
     * Its arguments, already validated.
     */
    input: JsonValue;
};
