// What the store holds for named conversations, besides their archives.
import { bounded } from "../abort.js";
import { configure } from "../context/configure.js";
import type { ChecklistItem } from "../context/context.js";
import type { ContextOptions } from "../context/options.js";
import { expect, guard, invalid } from "../error.js";
import type { ArchiveKeys } from "../generated/types/ArchiveKeys.js";
import { deleteKeys, guarded, type UseStore } from "../stores/guarded.js";
import type { Store } from "../stores/store.js";
import { loadEngine } from "../wasm/engine.js";

export interface Name {
  id: string;
  /** Tells apart the agents that run inside one conversation, each with a history of its own. */
  agent?: string | undefined;
}

/** What the host has set. It is kept apart from the state, which a step in another process may be about to write. */
export interface Standing {
  pins?: string[];
  goal?: ChecklistItem[];
  plan?: ChecklistItem[];
}

const stateKey = ({ id, agent }: Name): string => (agent ? `agent-${agent}-${id}` : `conversation-${id}`);
const standingKey = (id: string): string => `standing-${id}`;
const agentsKey = (id: string): string => `agents-${id}`;

/** The newest unfinished call on each key. Adapters that share a store share this too. */
const lines = new WeakMap<Store, Map<string, Promise<unknown>>>();

/** Without a store no state is kept, and the rest is in memory until `release`. */
export class Records {
  readonly #memory: Map<string, string> | undefined;
  readonly #store: Store;
  readonly #line: Map<string, Promise<unknown>>;
  readonly #use: UseStore;

  constructor(options: ContextOptions) {
    const { timeoutMs } = configure(options);
    this.#memory = options.store ? undefined : new Map();
    this.#store = options.store ?? (this.#memory as Store);
    this.#line = lines.get(this.#store) ?? new Map();
    lines.set(this.#store, this.#line);
    // The engine is asked for each time, as one that has trapped is replaced.
    this.#use = async <T>(call: (store: Store) => T, signal?: AbortSignal): Promise<Awaited<T>> =>
      await guarded(await loadEngine(), this.#store, timeoutMs)(call, signal);
  }

  async state(name: Name, signal?: AbortSignal): Promise<string | undefined> {
    return this.#memory ? undefined : this.#read(stateKey(name), signal);
  }

  /** `save` is called in its turn, so that an older state never lands on a newer one. */
  async saveState(name: Name, save: (write: (state: string) => Promise<unknown>) => Promise<void>): Promise<void> {
    const key = stateKey(name);
    if (!this.#memory) await this.#inTurn(key, () => save((state) => this.#use((store) => store.set(key, state))));
  }

  /** Deletes a state and its archive. The state goes last, so a deletion that failed can be run again. */
  async deleteState(name: Name): Promise<void> {
    expect(this.#store.delete, "options.store", "an object with delete, to delete an archive");
    const [saved = "", engine] = [await this.state(name), await loadEngine()];
    const archive: ArchiveKeys | undefined = guard(() => engine.archiveKeys(saved));
    if (archive) await deleteKeys(this.#use, archive.prefix, archive.known);
    await this.#delete(stateKey(name));
  }

  async standing(id: string, signal?: AbortSignal): Promise<Standing | undefined> {
    return parsed(await this.#read(standingKey(id), signal));
  }

  /** Adds the pins of `change`, and replaces the goal or the plan where it has one. */
  amend(id: string, change: Standing): Promise<void> {
    return this.#update(standingKey(id), (saved) => {
      const { pins = [], ...rest } = parsed<Standing>(saved) ?? {};
      return { ...rest, ...change, pins: [...new Set([...pins, ...(change.pins ?? [])])] };
    });
  }

  /** The agents inside a conversation, oldest first. A store need not be able to list its keys. */
  async agents(id: string): Promise<Name[]> {
    return agentsIn(await this.#read(agentsKey(id))).map((agent) => ({ id, agent }));
  }

  enlist({ id, agent }: Name, signal?: AbortSignal): Promise<void> {
    return this.#update(agentsKey(id), (saved) => [...new Set([...agentsIn(saved), agent])], signal);
  }

  async deleteRest(id: string): Promise<void> {
    await Promise.all([standingKey(id), agentsKey(id)].map((key) => this.#delete(key)));
  }

  /** Follows the last of a conversation's agents out of memory. */
  release(id: string): void {
    for (const key of [standingKey(id), agentsKey(id)]) this.#memory?.delete(key);
  }

  async #read(key: string, signal?: AbortSignal): Promise<string | undefined> {
    return (await this.#inTurn(key, () => this.#use((store) => store.get(key), signal), signal)) ?? undefined;
  }

  #update(key: string, change: (saved: string | undefined) => unknown, signal?: AbortSignal): Promise<void> {
    const update = async (): Promise<void> => {
      const saved = (await this.#use((store) => store.get(key))) ?? undefined;
      const changed = JSON.stringify(change(saved));
      if (changed !== saved) await this.#use((store) => store.set(key, changed));
    };
    return this.#inTurn(key, update, signal);
  }

  #delete(key: string): Promise<unknown> {
    return this.#inTurn(key, () => this.#use((store) => store.delete?.(key)));
  }

  /** An abort ends the wait and not the work, which keeps its place in the line. */
  #inTurn<T>(key: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = this.#line.get(key)?.then(work) ?? work();
    const last: Promise<unknown> = Promise.allSettled([result]).then(
      () => this.#line.get(key) === last && this.#line.delete(key),
    );
    this.#line.set(key, last);
    return signal ? bounded(() => result, signal) : result;
  }
}

export function parsed<T>(saved: string | undefined): T | undefined {
  try {
    return JSON.parse(saved ?? "null") ?? undefined;
  } catch {
    throw invalid("invalid_state", "state", "what the store holds for this conversation is not JSON");
  }
}

/** A damaged list still gives the names that are whole. */
const agentsIn = (saved = ""): string[] => saved.match(/(?<=")\w+(?=")/g) ?? [];
