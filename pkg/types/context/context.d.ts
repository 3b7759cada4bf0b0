import { type CallOptions } from "../abort.js";
import type { ToolResult } from "../formats/format.js";
import type { ArchiveEntry } from "../generated/types/ArchiveEntry.js";
import type { Classification } from "../generated/types/Classification.js";
import type { Explanation } from "../generated/types/Explanation.js";
import type { BodyFor, MessageOf } from "./body.js";
import type { ContextOptions, ContextState, Untyped } from "./options.js";
import { type Prepared, type PrepareOptions } from "./prepare.js";
import { type RunOptions, type RunResult } from "./run.js";
import { type Sent } from "./send.js";
import { type ToolCall } from "./tools.js";
/** A goal criterion or a step of the plan. A plain string is an open one. */
export type ChecklistItem = string | {
    text: string;
    done?: boolean;
};
/** One conversation. Keep your full history, and pass it every turn. */
export interface Context<Request = Untyped, Response = unknown> {
    /** Returns `body` fitted to the model's window. Your messages are never changed. */
    prepare<Body extends BodyFor<Request>>(body: Body, options?: PrepareOptions): Promise<Prepared<Body>>;
    /** Takes the response to the last prepared request, or just `{ usage }`, in any provider's spelling. */
    observe(response: unknown): void;
    /** Takes the error with which the last prepared request failed, so that the next `prepare` is refitted. */
    observeError(error: unknown): Classification;
    /** Prepares `body` and calls a model with it, refitting, retrying and falling back as needed. */
    send<Body extends BodyFor<Request>>(body: Body, options?: PrepareOptions): Promise<Sent<Body, Response>>;
    /** Sends `body` and answers the model's tool calls, until it has finished. */
    run<Body extends BodyFor<Request>>(body: Body, options?: RunOptions<MessageOf<Body>>): Promise<RunResult<MessageOf<Body>, Response>>;
    /** Whether `callTool` answers calls to this tool. */
    handles(name: string): boolean;
    /** Every name that `handles` accepts, for a framework that registers its tools in advance. */
    toolNames(): string[];
    /** Answers a call to one of contextfold's tools. A mistake by the model is a result, never thrown. */
    callTool(call: ToolCall, options?: CallOptions): Promise<ToolResult>;
    /** Everything that has left the request, oldest first. */
    archived(): ArchiveEntry[];
    /** One archive entry's whole original text. An image or document comes back as its URL, often a `data:` one. */
    restore(id: string, options?: CallOptions): Promise<string>;
    /** Deletes this conversation's texts from the store, and its summaries from the state. Pins, goal and plan stay. */
    deleteArchive(options?: CallOptions): Promise<void>;
    /** Adds a standing constraint. It is in every request from the next one on, and is never cut. */
    pin(text: string): void;
    /** Sets the goal's criteria. The open ones are re-attached after each compaction. */
    setGoal(criteria: ChecklistItem[]): void;
    /** Sets the plan, which is re-attached after each compaction. Without one, the model's own to-do list is. */
    setPlan(steps: ChecklistItem[]): void;
    /** Whether this content of a file is still in view. If not, you are taken to be showing it now. */
    alreadyRead(path: string, content: string): boolean;
    /** Where the last request's tokens go, and where the window figure came from. */
    explain(): Explanation;
    /** Plain JSON, to pass as the `state` option later. */
    state(): ContextState;
    /** Frees the context's memory, and ends a pending `send` or `run` with `disposed`. Calling it again does nothing. */
    dispose(): void;
}
export declare function createContext<Request = Untyped, Response = unknown>(options: ContextOptions<Request, Response>, { signal }?: CallOptions): Promise<Context<Request, Response>>;
