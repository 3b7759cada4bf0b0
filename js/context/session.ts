import { bounded, sleep, throwIfAborted } from "../abort.js";
import type { View } from "../catalog/view.js";
import { ContextfoldError, describe, guard } from "../error.js";
import { failureOf } from "../failure.js";
import type { Format } from "../formats/format.js";
import type { CoreConversation, RunningTask } from "../generated/core.js";
import type { Effect } from "../generated/types/Effect.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Reply } from "../generated/types/Reply.js";
import { notify } from "../notify.js";
import { guarded, type UseStore } from "../stores/guarded.js";
import type { Store } from "../stores/store.js";
import { usageJson } from "../usage.js";
import type { Engine } from "../wasm/engine.js";
import { drive } from "../wasm/task.js";
import { Additions } from "./additions.js";
import { configure } from "./configure.js";
import { openView } from "./disclosure.js";
import { Discovery } from "./discovery.js";
import { type EffectOf, perform, type Workbench } from "./effects.js";
import type { ContextEvent, ContextOptions, ContextState } from "./options.js";
import { Queue } from "./queue.js";
import { splitState } from "./state.js";
import { Transcript } from "./transcript.js";

/** What a task that builds or sends requests needs besides the session. */
export interface Means {
  build?: Workbench["build"];
  disclose?: (effect: EffectOf<"disclose">, signal?: AbortSignal) => Promise<void>;
  call?: (effect: EffectOf<"call">, signal?: AbortSignal) => Promise<Reply>;
}

/** The machinery behind one context: its half in the core, its store, and its callbacks. */
export class Session {
  readonly engine: Engine;
  readonly options: ContextOptions;
  readonly format: Format;
  readonly store: Store;
  readonly useStore: UseStore;
  readonly transcript: Transcript;
  readonly view: View | undefined;
  readonly additions: Additions;
  readonly timeoutMs: number;
  readonly queue = new Queue();
  /** Counts the bodies given, so that a stream that ends late is not taken for a later request's. */
  turn = 0;
  readonly #discovery = new Discovery(this);
  /** The archive's text when the host gave no store. A saved state carries it, so that none is lost. */
  readonly #memory: Map<string, string>;
  /** One for each wait. In Workers, a controller cannot be shared between requests. */
  readonly #waits = new Set<AbortController>();
  #core: CoreConversation | undefined;
  #ownTools: OwnTool[] | undefined;

  constructor(engine: Engine, options: ContextOptions) {
    const { format, timeoutMs, json } = configure(options);
    const { texts, catalog, additions, state } = splitState(options.state);
    this.additions = new Additions(additions);
    this.#core = guard(() => new engine.CoreConversation(json, state));
    this.view = openView({ ...options, timeoutMs }, catalog, (event) => this.emit(event));
    this.#memory = new Map(texts);
    this.engine = engine;
    this.options = options;
    this.format = format;
    this.timeoutMs = timeoutMs;
    this.store = options.store ?? this.#memory;
    const useStore = guarded(engine, this.store, timeoutMs);
    this.useStore = (call, signal, name) => this.whileOpen(signal, (signal) => useStore(call, signal, name));
    this.transcript = new Transcript(engine, this.#core, format);
  }

  get isDisposed(): boolean {
    return !this.#core;
  }

  get ownTools(): OwnTool[] {
    return this.use((core) => (this.#ownTools ??= core.ownTools() as OwnTool[]));
  }

  /** Calls the core. */
  use<T>(call: (core: CoreConversation) => T): T {
    const core = this.#core;
    if (!core) throw new ContextfoldError("disposed", "this context has been disposed");
    return guard(() => call(core));
  }

  /** Waits for `work`, whose signal also aborts when the context is disposed. */
  async whileOpen<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.use(() => this.#waits.add(controller));
    try {
      return await work(signal ? AbortSignal.any([signal, controller.signal]) : controller.signal);
    } catch (error) {
      throw this.use(() => error);
    } finally {
      this.#waits.delete(controller);
    }
  }

  handles(name: string): boolean {
    return this.use((core) => typeof name === "string" && (core.handles(name) || !!this.view?.handles(name)));
  }

  /** Moves the text that came with a saved state into the host's store, if there now is one. */
  async adoptMemory(signal: AbortSignal | undefined): Promise<void> {
    if (this.store === this.#memory) return;
    for (const [key, text] of this.#memory) await this.useStore((store) => store.set(key, text), signal);
    this.#memory.clear();
  }

  /** Runs one of the core's tasks, reporting its events as they happen. */
  async run<T>(start: (core: CoreConversation) => RunningTask, signal?: AbortSignal, means: Means = {}): Promise<T> {
    const { options, format, store, transcript, queue, timeoutMs } = this;
    const bench = { options, format, store, transcript, build: means.build };
    let cause: unknown;
    const attempt = async (effect: Exclude<Effect, EffectOf<"disclose">>, signal?: AbortSignal): Promise<Reply> => {
      if (effect.type === "wait") await sleep(effect.ms, signal);
      else if (effect.type === "discover") await this.#discovery.ask(effect.model, effect.waitMs, signal);
      else if (effect.type === "call") return (await means.call?.(effect, signal)) ?? "done";
      else return queue.callback(() => bounded((call) => perform(effect, bench, call), signal, timeoutMs));
      return "done";
    };
    const answer = async (effect: Effect, signal?: AbortSignal): Promise<Reply> => {
      this.report();
      if (effect.type === "disclose") {
        // What this throws is a fault in the body, which no other model or tier could mend.
        await means.disclose?.(effect, signal);
        return this.use(() => "done");
      }
      const reply = await attempt(effect, signal).catch((thrown): Reply => {
        cause = thrown;
        return effect.type === "call" ? { refused: failureOf(thrown) } : { failed: describe(thrown) };
      });
      throwIfAborted(signal);
      return this.use(() => reply);
    };
    throwIfAborted(signal);
    try {
      // Every `prepare` with a catalog discloses, and a signal of its own would cost a tenth of its time.
      const answerWhileOpen = (effect: Effect) =>
        effect.type === "disclose" && !means.call
          ? answer(effect, signal)
          : this.whileOpen(signal, (signal) => answer(effect, signal));
      return await drive<Effect, Reply, T>(this.use(start), answerWhileOpen, () => cause);
    } finally {
      this.report();
    }
  }

  observe(response: unknown): void {
    guard(() => this.#core?.observe(usageJson(response)));
    this.report();
  }

  report(): void {
    for (const event of (guard(() => this.#core?.takeEvents()) ?? []) as ContextEvent[]) this.emit(event);
  }

  emit(event: ContextEvent): void {
    notify((each) => this.options.onEvent?.(each), event);
  }

  state(): ContextState {
    const state: ContextState = JSON.parse(this.use((core) => core.state()));
    if (this.view) state.catalog = this.view.state();
    if (this.additions.marks.length > 0) state.additions = this.additions.marks;
    return this.#memory.size > 0 ? { ...state, texts: Object.fromEntries(this.#memory) } : state;
  }

  dispose(): void {
    const core = this.#core;
    this.#core = undefined;
    this.#memory.clear();
    try {
      for (const wait of this.#waits) wait.abort();
      this.view?.dispose();
      core?.free();
    } catch {
      // What trapped cannot be freed. It goes with its instance.
    }
  }
}
