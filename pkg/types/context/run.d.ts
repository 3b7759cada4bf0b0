import type { CallbackOptions, CallOptions, MaybePromise } from "../abort.js";
import type { StopReason } from "../generated/types/StopReason.js";
import type { ToolCall } from "./tools.js";
export interface RunOptions<Message = unknown> extends CallOptions {
    /** The most replies to ask the model for. Default: 1,000. */
    maxSteps?: number | undefined;
    /**
     * Runs the tools that the body itself defines. What it throws goes to the model, without credentials.
     * Without it, the loop stops at the first call to one of them.
     */
    execute?: ((call: ToolCall, options: CallbackOptions) => MaybePromise<unknown>) | undefined;
    /** Told of the messages that each step adds, so that you can save them as you go. */
    onStep?: ((step: {
        messages: Message[];
        model: string;
    }) => MaybePromise<unknown>) | undefined;
}
export interface RunResult<Message, Response> {
    /** The whole history, untouched by compaction: the body's messages, then all that were added. */
    messages: Message[];
    /** The text of the last reply. */
    text: string;
    /** The last response. */
    response: Response;
    /** The id of the model that gave it. */
    model: string;
    steps: number;
    stopReason: StopReason;
}
