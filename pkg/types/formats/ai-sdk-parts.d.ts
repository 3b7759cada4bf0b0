import type { ToolResult, Visit } from "./format.js";
import { type Fields } from "./shape.js";
export declare function walkPart(given: Fields, message: Fields, visit: Visit): Fields | null;
export declare const providersOf: ({ providerOptions: all }: Fields) => [string, Fields][];
export declare function toolOutput({ text, isError, media }: ToolResult): Fields;
