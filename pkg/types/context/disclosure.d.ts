import type { View } from "../catalog/view.js";
import { type ToolResult } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { EffectOf } from "./effects.js";
import type { ContextEvent, ContextOptions } from "./options.js";
import type { Session } from "./session.js";
import type { ToolCall } from "./tools.js";
export declare function openView(options: ContextOptions, state: unknown, onEvent: (event: ContextEvent) => void): View | undefined;
/** How many of a body's tools are not the catalog's. A body that we prepared earlier has both kinds. */
export declare const toolsBesideCatalog: ({ format }: Session, view: View, body: Fields) => number;
/** Adds the catalog's tools and system text to a body whose history the core has read. */
export declare function disclose(session: Session, view: View, body: Fields, { contextWindow, slots }: EffectOf<"disclose">, signal?: AbortSignal): Promise<{
    body: Fields;
    added: string;
}>;
export declare function callCatalog(session: Session, view: View, call: ToolCall, signal?: AbortSignal): Promise<ToolResult>;
