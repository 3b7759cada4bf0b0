import type { View } from "../catalog/view.js";
import type { Format } from "../formats/format.js";
import type { CoreConversation, RunningTask } from "../generated/core.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Reply } from "../generated/types/Reply.js";
import { type UseStore } from "../stores/guarded.js";
import type { Store } from "../stores/store.js";
import type { Engine } from "../wasm/engine.js";
import { Additions } from "./additions.js";
import { type EffectOf, type Workbench } from "./effects.js";
import type { ContextEvent, ContextOptions, ContextState } from "./options.js";
import { Queue } from "./queue.js";
import { Transcript } from "./transcript.js";
/** What a task that builds or sends requests needs besides the session. */
export interface Means {
    build?: Workbench["build"];
    disclose?: (effect: EffectOf<"disclose">, signal?: AbortSignal) => Promise<void>;
    call?: (effect: EffectOf<"call">, signal?: AbortSignal) => Promise<Reply>;
}
/** The machinery behind one context: its half in the core, its store, and its callbacks. */
export declare class Session {
    #private;
    readonly engine: Engine;
    readonly options: ContextOptions;
    readonly format: Format;
    readonly store: Store;
    readonly useStore: UseStore;
    readonly transcript: Transcript;
    readonly view: View | undefined;
    readonly additions: Additions;
    readonly timeoutMs: number;
    readonly queue: Queue;
    /** Counts the bodies given, so that a stream that ends late is not taken for a later request's. */
    turn: number;
    constructor(engine: Engine, options: ContextOptions);
    get isDisposed(): boolean;
    get ownTools(): OwnTool[];
    /** Calls the core. */
    use<T>(call: (core: CoreConversation) => T): T;
    /** Waits for `work`, whose signal also aborts when the context is disposed. */
    whileOpen<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
    handles(name: string): boolean;
    /** Moves the text that came with a saved state into the host's store, if there now is one. */
    adoptMemory(signal: AbortSignal | undefined): Promise<void>;
    /** Runs one of the core's tasks, reporting its events as they happen. */
    run<T>(start: (core: CoreConversation) => RunningTask, signal?: AbortSignal, means?: Means): Promise<T>;
    observe(response: unknown): void;
    report(): void;
    emit(event: ContextEvent): void;
    state(): ContextState;
    dispose(): void;
}
