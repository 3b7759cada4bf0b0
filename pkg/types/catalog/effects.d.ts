import type { RunningTask } from "../generated/core.js";
import { type Keep } from "./mcp.js";
import type { ViewOptions } from "./options.js";
import type { Resources } from "./spec.js";
/** What all of a catalog's tasks may reach. */
export interface Shared {
    resources: Resources;
    relist(server: string): Promise<unknown>;
}
/** What one task may reach. */
export interface Reach extends Shared {
    callbacks: Pick<ViewOptions, "approve" | "selectTools" | "rankTools" | "onEvent" | "timeoutMs">;
    keep?: Keep;
}
/** Runs a task. An abort is passed to it like a failure, so that its audit record is still written. */
export declare function run<Output>(task: RunningTask, reach: Reach, signal: AbortSignal | undefined): Promise<Output>;
