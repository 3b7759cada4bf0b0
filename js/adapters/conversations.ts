// One agent serves many conversations, and each needs a context of its own.
import { bounded, type CallbackOptions } from "../abort.js";
import { type ChecklistItem, createContext } from "../context/context.js";
import type { ContextOptions, ContextState, Model } from "../context/options.js";
import type { ToolCall } from "../context/tools.js";
import { expect } from "../error.js";
import type { ToolResult } from "../formats/format.js";
import type { Fields } from "../formats/shape.js";
import { type Engine, loadEngine } from "../wasm/engine.js";
import { History } from "./history.js";
import type { AdapterOptions, Step } from "./options.js";
import { type Conversation, Pool } from "./pool.js";
import { type Name, parsed, Records, type Standing } from "./records.js";

/** A conversation with a name is found by it, and saved in the store. One without is recognised by its history. */
export class Conversations<M> {
  readonly pool: Pool;
  readonly records: Records;
  readonly #options: ContextOptions;

  constructor(
    { maxConversations = 256, ...options }: Omit<AdapterOptions<M>, "models">,
    models: (Model & { model: M })[],
  ) {
    expect(maxConversations >= 1, "options.maxConversations", "1 or more");
    expect(!("state" in options), "options.state", "left out: give a store, and name the conversation");
    this.#options = {
      ...options,
      format: "ai-sdk",
      models: models.map(({ model, ...known }) => ({
        ...known,
        call: (request: Step<M>, call: CallbackOptions) => request.via(model, request, call),
      })),
    };
    this.pool = new Pool(maxConversations);
    this.records = new Records(this.#options);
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
  async open(name: Name | undefined, body: Fields, signal?: AbortSignal): Promise<Conversation> {
    const engine = await loadEngine();
    const history = name ? undefined : new History(body);
    const continued = history && this.pool.continuedBy(engine, history);
    const seen = history?.from(0);
    const conversation = continued ?? (await this.find(name, signal));
    Object.assign(conversation, { seen, replies: [], unanswered: new Set(), hasStepped: true }).open++;
    this.#touch(engine, conversation);
    return conversation;
  }

  /** Saves the conversation. An abort ends the wait for that, and the state is saved all the same. */
  async close(conversation: Conversation, signal?: AbortSignal): Promise<void> {
    const { name } = conversation;
    if (!name) return void conversation.open--;
    const saving = this.records
      .saveState(name, async (write) => {
        const state = JSON.stringify(conversation.context.state());
        if (conversation.isForgotten || state === conversation.saved) return;
        await write(state);
        conversation.saved = state;
      })
      .finally(() => conversation.open--);
    saving.catch(() => {});
    await bounded(() => saving, signal);
  }

  /** Does `work` outside a step, and saves what it has changed. */
  async use<T>(
    from: Conversation | Name | undefined,
    work: (conversation: Conversation) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const conversation = from && "context" in from ? from : await this.find(from, signal);
    conversation.open++;
    return work(conversation).finally(() => this.close(conversation, signal));
  }

  /** Answers a call. Where its conversation is not known, a new one does, whose archive is empty. */
  answer(
    from: Conversation | Name | undefined,
    { id, ...call }: ToolCall & { id?: string | undefined },
    signal?: AbortSignal,
  ): Promise<ToolResult> {
    const answer = async ({ context, unanswered, replies }: Conversation): Promise<ToolResult> => {
      unanswered.delete(id);
      const result = await context.callTool(call, { signal });
      replies.push(result.text);
      return result;
    };
    return this.use(from, answer, signal);
  }

  /** The conversation of this name, as the store now has it. Without a name, a new one. */
  async find(name: Name | undefined, signal?: AbortSignal): Promise<Conversation> {
    const fresh = { name, replies: [], open: 0, unanswered: new Set<string>() };
    if (!name) return { ...fresh, context: await createContext(this.#options) };
    const [{ pool, records }, engine] = [this, await loadEngine()];
    const known = { ...pool.named(name) };
    const [saved, standing] = await Promise.all([records.state(name, signal), records.standing(name.id, signal)]);
    if (name.agent && saved === undefined) await records.enlist(name, signal);

    // Another process may have taken a turn or forgotten it, and another request here may be taking one now.
    const hasChanged = saved !== known.saved || (known.hasStanding && !standing);
    const isCurrent = (each: Conversation) => !hasChanged || each.saved !== known.saved || each.open > 0;
    let conversation = pool.named(name);
    if (!conversation || !isCurrent(conversation)) {
      const context = await createContext({ ...this.#options, state: parsed<ContextState>(saved) }, { signal });
      const loaded = { context, saved, hasStepped: saved !== undefined, hasStanding: false };
      conversation = pool.named(name) ?? { ...fresh, ...loaded };
      if (!isCurrent(conversation)) Object.assign(conversation, loaded);
    }
    if (standing) impose(conversation, standing);
    this.#touch(engine, conversation);
    return conversation;
  }

  #touch(engine: Engine, conversation: Conversation): void {
    const id = this.pool.touch(engine, conversation)?.name?.id;
    if (id !== undefined && !this.pool.all.some(({ name }) => name?.id === id)) this.records.release(id);
  }
}

export function impose(conversation: Conversation, standing: Standing): void {
  const { context } = conversation;
  for (const pin of standing.pins ?? []) context.pin(pin);
  if ("goal" in standing) context.setGoal(standing.goal as ChecklistItem[]);
  if ("plan" in standing) context.setPlan(standing.plan as ChecklistItem[]);
  conversation.hasStanding = true;
}

export function named(id: string, agent?: string): Name {
  expect(typeof id === "string" && id !== "", "conversation", "a string that is not empty");
  return { id, agent };
}
