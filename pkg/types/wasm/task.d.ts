import type { RunningTask } from "../generated/core.js";
/** Steps a task to its end. If `perform` throws, the task is abandoned and has changed nothing. */
export declare function drive<Effect, Reply, Output>(task: RunningTask, perform: (effect: Effect) => Promise<Reply>, lastFailure?: () => unknown): Promise<Output>;
