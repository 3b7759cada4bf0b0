import type { JsonValue } from "./serde_json/JsonValue.js";
/**
 * A tool, in no provider's format.
 */
export type OwnTool = {
    /**
     * What the model calls it by.
     */
    name: string;
    /**
     * What it is for.
     */
    description: string;
    /**
     * The JSON Schema of its arguments.
     */
    inputSchema: JsonValue;
};
