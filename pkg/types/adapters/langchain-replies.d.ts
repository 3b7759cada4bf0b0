import type { AIMessage, ToolCall } from "@langchain/core/messages";
/** A reply's calls. One that could not be parsed is not in `tool_calls`, and is sent from the provider's own copy. */
export declare function callsOf({ tool_calls: calls, content, additional_kwargs, response_metadata, }: AIMessage): ToolCall[];
/** The text in a reply's `additional_kwargs`: its thoughts, a call in the oldest spelling, and the work of hosted tools. */
export declare function privateTextOf({ additional_kwargs }: AIMessage): string;
