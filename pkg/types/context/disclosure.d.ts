import type { View } from "../catalog/view.js";
import { type ToolResult } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { ContextEvent, ContextOptions } from "./options.js";
import type { Session } from "./session.js";
import type { ToolCall } from "./tools.js";
export declare function openView(options: ContextOptions, state: unknown, onEvent: (event: ContextEvent) => void): View | undefined;
/** The window of the model that `body` starts with, as far as it is known. */
export declare const windowFor: (session: Session, body: Fields) => number;
/** Adds the catalog's tools and system text to a body whose history the core has read. */
export declare function disclose(session: Session, view: View, body: Fields, signal?: AbortSignal): Promise<Fields>;
export declare function callCatalog(session: Session, view: View, call: ToolCall, signal?: AbortSignal): Promise<ToolResult>;
