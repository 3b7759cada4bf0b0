import { DurableObject } from "cloudflare:workers";
import { type Catalog, type ContextEvent, ContextfoldError, createCatalog, createContext } from "contextfold";
import { durableObjectStore } from "contextfold/stores/durable-object";
import type { Env } from "./env.ts";
import { type Message, modelsOf, readReply } from "./model.ts";

const SYSTEM: Message = { role: "system", content: "You answer questions about a shop, from its database." };
const MAX_STEPS = 50;

type Emit = (event: { type: string; [field: string]: unknown } | ContextEvent) => void;

/** Shared by the conversations of one isolate. Requests can share a value, but not a pending promise. */
let catalog: Catalog | undefined;

/** One conversation. All of it is in storage after each step, so any restart can pick it up. */
export class Conversation extends DurableObject<Env> {
  readonly #store = durableObjectStore(this.ctx.storage);
  #isBusy = false;

  /** Starts a turn and returns its events, or says why it cannot. Without a message, it resumes the last turn. */
  reply(message: string | undefined): ReadableStream<Uint8Array> | string {
    if (this.#isBusy) return "a turn is running";
    const history = this.#history();
    if (message) this.#append(history, [{ role: "user", content: message }]);
    if ((history.at(-1)?.role ?? "assistant") === "assistant") return "there is no interrupted turn";

    this.#isBusy = true;
    const { readable, writable } = new IdentityTransformStream();
    const writer = writable.getWriter();
    const stop = new AbortController();
    // A write fails once the client has gone.
    const emit: Emit = (event) =>
      void writer.write(new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`)).catch(() => stop.abort());
    this.#turn(history, emit, stop.signal)
      .catch((error) => {
        console.error(error);
        emit({ type: "error", message: error instanceof ContextfoldError ? error.message : "the turn failed" });
      })
      .finally(() => {
        this.#isBusy = false;
        writer.close().catch(() => {});
      });
    return readable;
  }

  async show() {
    const context = await this.#open();
    const archive = context.archived();
    context.dispose();
    return { messages: this.#history(), archive };
  }

  async restore(id: string): Promise<string | undefined> {
    const context = await this.#open();
    try {
      return context.archived().some((entry) => entry.id === id) ? await context.restore(id) : undefined;
    } finally {
      context.dispose();
    }
  }

  async erase(): Promise<boolean> {
    if (this.#isBusy) return false;
    await this.ctx.storage.deleteAll();
    return true;
  }

  async #turn(history: Message[], emit: Emit, signal: AbortSignal): Promise<void> {
    const context = await this.#open(emit);
    try {
      for (let step = 0; step < MAX_STEPS; step++) {
        const { response, model } = await context.send({ messages: [SYSTEM, ...history], stream: true }, { signal });
        const reply = await readReply(response, (text) => emit({ type: "text", text }));
        const added: Message[] = [reply];
        for (const { id, function: call } of reply.tool_calls ?? []) {
          const { text } = await context.callTool({ name: call.name, input: call.arguments }, { signal });
          added.push({ role: "tool", tool_call_id: id, content: text });
        }
        this.ctx.storage.transactionSync(() => {
          this.#append(history, added);
          this.#store.set("state", JSON.stringify(context.state()));
        });
        if (!reply.tool_calls) return emit({ type: "done", model });
      }
      emit({ type: "error", message: `stopped after ${MAX_STEPS} steps; resume the turn to go on` });
    } finally {
      context.dispose();
    }
  }

  async #open(onEvent?: Emit) {
    const { env } = this;
    const query = async (sql: string) => (await env.DB.prepare(sql).all()).results;
    catalog ??= await createCatalog({
      databases: [{ name: "shop", description: "Products and their orders", dialect: "sqlite", query }],
    });
    const state = JSON.parse(this.#store.get("state") ?? "null");
    return createContext({
      format: "openai-chat",
      models: modelsOf(env),
      store: this.#store,
      state,
      catalog,
      env,
      onEvent,
    });
  }

  #history(): Message[] {
    return this.#store.keys("message-").map((_, index) => JSON.parse(this.#store.get(`message-${index}`) ?? ""));
  }

  #append(history: Message[], added: Message[]): void {
    for (const message of added) this.#store.set(`message-${history.push(message) - 1}`, JSON.stringify(message));
  }
}
