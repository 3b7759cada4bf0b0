export interface ToolCall {
    name: string;
    /** The arguments: an object, or the JSON text that the model wrote. */
    input?: unknown;
    /** The Responses namespace or Anthropic toolset that the tool is in, if any. Only `run` sets it. */
    namespace?: string;
}
