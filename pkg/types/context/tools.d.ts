export interface ToolCall {
    name: string;
    /** The arguments: an object, or the JSON text that the model wrote. */
    input?: unknown;
}
