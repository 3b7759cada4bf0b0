// The conversations that are in memory.
import type { Context } from "../context/context.js";
import { guard } from "../error.js";
import type { Eviction } from "../generated/types/Eviction.js";
import type { PoolMember } from "../generated/types/PoolMember.js";
import type { Engine } from "../wasm/engine.js";
import type { History, Seen } from "./history.js";
import type { Name } from "./records.js";

export interface Conversation {
  name: Name | undefined;
  context: Context;
  /** The messages of its last request, and our replies since. Its archive holds nothing else. Not kept with a name. */
  seen?: Seen[] | undefined;
  replies: string[];
  /** How many calls, to a model or a tool, are in flight. */
  open: number;
  /** The ids of the last reply's calls to our tools, until they are answered. */
  unanswered: Set<string | undefined>;
  /** The state that the store holds, as far as this process knows. */
  saved?: string | undefined;
  hasStepped?: boolean;
  /** The host has given it a pin, a goal or a plan. */
  hasStanding?: boolean;
  isForgotten?: boolean;
}

export class Pool {
  /** Least recently used first. */
  readonly #live = new Set<Conversation>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get all(): Conversation[] {
    return [...this.#live];
  }

  named({ id, agent }: Name): Conversation | undefined {
    return this.all.find(({ name }) => name?.id === id && name.agent === agent);
  }

  /** A request continues a conversation only if it holds all that the conversation's archive can hold. */
  continuedBy(engine: Engine, history: History): Conversation | undefined {
    const matching = this.all.filter(({ seen, replies }) => seen && history.holds(seen, replies));
    return matching[guard(() => engine.continued(matching.map((each) => memberOf(each)))) ?? -1];
  }

  /**
   * Adds or renews a conversation, and returns the one that made room for it. That one's context
   * is not disposed, as a call may still hold it: the garbage collector frees it.
   */
  touch(engine: Engine, conversation: Conversation): Conversation | undefined {
    this.#live.delete(conversation);
    this.#live.add(conversation);
    if (this.#live.size <= this.#limit) return undefined;
    const others = this.all.slice(0, -1);
    const sizes = new Map<string | undefined, number>();
    for (const { name } of this.#live) sizes.set(name?.id, (sizes.get(name?.id) ?? 0) + 1);
    const { index, isOrphan }: Eviction = guard(() => engine.eviction(others.map((each) => memberOf(each, sizes))));
    const dropped = others[index] as Conversation;
    this.#live.delete(dropped);
    if (isOrphan) dropped.context.deleteArchive().catch(() => {});
    return dropped;
  }

  remove(conversation: Conversation): void {
    this.#live.delete(conversation);
  }
}

/** `sizes` says how many members each id has. */
const memberOf = ({ name, open, unanswered, seen }: Conversation, sizes?: Map<unknown, number>): PoolMember => ({
  isSpare: name?.agent !== undefined && (sizes?.get(name.id) ?? 0) > 1,
  isNamed: name !== undefined,
  pending: open + unanswered.size,
  length: seen?.length ?? 0,
});
