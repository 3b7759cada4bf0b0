import type { ToolResult } from "./format.js";
/** `result` with a note in place of each attachment that a request in this format cannot carry. */
export declare function showable(result: ToolResult, format?: string): ToolResult;
