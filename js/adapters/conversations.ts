// One agent serves many conversations, and each needs a context of its own.
import type { CallbackOptions } from "../abort.js";
import { type Context, createContext } from "../context/context.js";
import type { ContextOptions, Model } from "../context/options.js";
import type { ToolCall } from "../context/tools.js";
import { ContextfoldError, describe, expect, guard } from "../error.js";
import type { ToolResult } from "../formats/format.js";
import type { Fields } from "../formats/shape.js";
import type { Eviction } from "../generated/types/Eviction.js";
import type { PoolMember } from "../generated/types/PoolMember.js";
import type { Store } from "../stores/store.js";
import { type Engine, loadEngine } from "../wasm/engine.js";
import { History, type Seen } from "./history.js";
import type { AdapterOptions, NamedConversations, Step } from "./options.js";

export interface Conversation {
  id: string | undefined;
  context: Context;
  /** The messages of its last request, and our replies since. Its archive holds nothing else. Not kept with an id. */
  seen?: Seen[] | undefined;
  replies: string[];
  /** How many calls, to a model or a tool, are in flight. */
  open: number;
  /** The ids of the last reply's calls to our tools, until they are answered. */
  unanswered: Set<string | undefined>;
  /** The state that the store holds, as far as this process knows, and the last write of it. */
  saved?: string | undefined;
  saving?: Promise<unknown>;
}

/**
 * A conversation with an id is found by it, and saved in the store. One without is recognised by its
 * history: a request continues it only if the request holds all that the conversation's archive can hold.
 */
export class Conversations<M> implements NamedConversations {
  readonly #options: ContextOptions;
  readonly #limit: number;
  /** Least recently used first. */
  readonly #live = new Set<Conversation>();
  readonly #forgotten = new WeakSet<Conversation>();

  constructor(
    { maxConversations = 256, ...options }: Omit<AdapterOptions<M>, "models">,
    models: (Model & { model: M })[],
  ) {
    expect(maxConversations >= 1, "options.maxConversations", "1 or more");
    expect(!("state" in options), "options.state", "left out: give a store, and name the conversation");
    this.#limit = maxConversations;
    this.#options = {
      ...options,
      format: "ai-sdk",
      models: models.map(({ model, ...known }) => ({
        ...known,
        call: (request: Step<M>, call: CallbackOptions) => request.via(model, request, call),
      })),
    };
  }

  /** The name of each tool that a context may add. It also finds any mistake in the options. */
  async toolNames(): Promise<string[]> {
    const context = await createContext(this.#options);
    try {
      return context.toolNames();
    } finally {
      context.dispose();
    }
  }

  /** The conversation that `body` belongs to. It stays open until `close`. */
  async open(id: string | undefined, body: Fields): Promise<Conversation> {
    const engine = await loadEngine();
    const history = id === undefined ? new History(body) : undefined;
    const matching = history ? [...this.#live].filter(({ seen, replies }) => seen && history.holds(seen, replies)) : [];
    const seen = history?.from(0);
    const conversation =
      matching[guard(() => engine.continued(matching.map(memberOf))) ?? -1] ?? (await this.#find(id));
    Object.assign(conversation, { seen, replies: [], open: conversation.open + 1, unanswered: new Set() });
    this.#touch(engine, conversation);
    return conversation;
  }

  async close(conversation: Conversation): Promise<void> {
    const { id, context } = conversation;
    const save = async (store: Store): Promise<void> => {
      if (id === undefined || this.#forgotten.has(conversation)) return;
      const state = JSON.stringify(context.state());
      await store.set(keyOf(id), state);
      conversation.saved = state;
    };
    // One at a time, or parallel tool calls could leave an older state in the store.
    conversation.saving = Promise.allSettled([conversation.saving]).then(() => this.#useStore(save));
    await conversation.saving.finally(() => conversation.open--);
  }

  /** Answers a call. Where its conversation is not known, a new one does, whose archive is empty. */
  async answer(
    from: Conversation | string | undefined,
    { id, ...call }: ToolCall & { id: string | undefined },
    signal?: AbortSignal,
  ): Promise<ToolResult> {
    const conversation = typeof from === "object" ? from : await this.#find(from);
    conversation.open++;
    conversation.unanswered.delete(id);
    try {
      const result = await conversation.context.callTool(call, { signal });
      conversation.replies.push(result.text);
      return result;
    } finally {
      await this.close(conversation);
    }
  }

  readonly context = async (id: string): Promise<Context> => (await this.#find(checked(id))).context;

  readonly forget = async (id: string): Promise<void> => {
    const conversation = await this.#find(checked(id));
    await conversation.context.deleteArchive();
    this.#forgotten.add(conversation);
    this.#live.delete(conversation);
    await Promise.allSettled([conversation.saving]);
    await this.#useStore((store) => store.delete?.(keyOf(id)));
  };

  async #find(id: string | undefined): Promise<Conversation> {
    const fresh = { id, replies: [], open: 0, unanswered: new Set<string>() };
    if (id === undefined) return { ...fresh, context: await createContext(this.#options) };
    const [key, engine] = [keyOf(checked(id)), await loadEngine()];
    const live = () => [...this.#live].find((each) => each.id === id);
    const known = live()?.saved;
    const saved = (await this.#useStore((store) => store.get(key))) ?? undefined;
    // Another process may have taken a turn, and another request here may be taking one now.
    const isCurrent = (each: Conversation) => saved === known || each.saved !== known || each.open > 0;
    let conversation = live();
    if (!conversation || !isCurrent(conversation)) {
      const state = await this.#useStore(() => JSON.parse(saved ?? "null"));
      const context = await createContext({ ...this.#options, state });
      conversation = live() ?? { ...fresh, context, saved };
      if (!isCurrent(conversation)) Object.assign(conversation, { context, saved });
    }
    this.#touch(engine, conversation);
    return conversation;
  }

  /** A dropped context is not disposed, as a call may still hold it: the garbage collector frees it. */
  #touch(engine: Engine, conversation: Conversation): void {
    this.#live.delete(conversation);
    this.#live.add(conversation);
    if (this.#live.size <= this.#limit) return;
    const others = [...this.#live].slice(0, -1);
    const { index, isOrphan }: Eviction = guard(() => engine.eviction(others.map(memberOf)));
    const dropped = others[index] as Conversation;
    this.#live.delete(dropped);
    if (isOrphan) dropped.context.deleteArchive().catch(() => {});
  }

  async #useStore<T>(call: (store: Store) => T): Promise<Awaited<T> | undefined> {
    try {
      return this.#options.store && (await call(this.#options.store));
    } catch (cause) {
      throw new ContextfoldError("store_failed", `the store failed: ${describe(cause)}`, {}, cause);
    }
  }
}

const keyOf = (id: string): string => `conversation-${id}`;

function checked(id: string): string {
  expect(typeof id === "string" && id !== "", "conversation", "a string that is not empty");
  return id;
}

const memberOf = ({ id, open, unanswered, seen }: Conversation): PoolMember => ({
  isNamed: id !== undefined,
  pending: open + unanswered.size,
  length: seen?.length ?? 0,
});
