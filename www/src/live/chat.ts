import { type Context, type ContextEvent, createContext, type Explanation } from "contextfold";
import type { Message } from "../sample/script.ts";
import { type Input, openWorkspace, SYSTEM_PROMPT, TOOLS } from "../sample/workspace.ts";
import { type Row, rowsOf, textsOf } from "../ui/request.ts";
import { messageOf } from "../ui/words.ts";
import type { Connection } from "./models.ts";

const UNREACHABLE = "Check that the server is running, and that it allows requests from this page's origin (CORS).";
const MAX_STEPS = 50;

/** One conversation with an agent. It outlives a connection, so a wrong key can be corrected without loss. */
export class Chat {
  /** Messages, and what contextfold did between them. */
  readonly log: (Message | ContextEvent)[] = [];
  connection: Connection | undefined;
  context: Context | undefined;
  /** The last request, and where its tokens went. */
  last: { rows: Row[]; explanation: Explanation } | undefined;
  problem: string | undefined;
  isScripted = false;
  #running: AbortController | undefined;
  #request: unknown;
  readonly #runTool = openWorkspace();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get history(): Message[] {
    return this.log.filter((item) => "role" in item);
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** The model has yet to answer the last message. */
  get isUnanswered(): boolean {
    return (this.history.at(-1)?.role ?? "assistant") !== "assistant";
  }

  async connect(connection: Connection): Promise<void> {
    const { model, summarize, summarizeLocally } = connection;
    const call: typeof model.call = (request, options) => {
      this.#request = request;
      return model.call?.(request, options);
    };
    const context = await createContext({
      format: "openai-chat",
      models: [{ ...model, call }],
      summarize,
      summarizeLocally,
      retry: { maxRetries: 2 },
      onEvent: (event) => {
        this.log.push(event);
        this.#onChange();
      },
    });
    this.close();
    Object.assign(this, { connection, context, problem: undefined, isScripted: Boolean(connection.cue) });
    this.#onChange();
  }

  /** Lets the agent work on `text`, or without it, carry on from where it stopped. */
  send(text?: string): Promise<void> {
    if (text) this.log.push({ role: "user", content: text });
    return this.#work(async (context, signal) => {
      const { stopReason } = await context.run(this.#body(), {
        signal,
        maxSteps: MAX_STEPS,
        execute: ({ name, input }) => this.#runTool(name, input as Input),
        onStep: ({ messages }) => {
          this.log.push(...messages);
          this.#measure(context);
        },
      });
      if (stopReason === "max_steps") this.problem = `The agent paused after ${MAX_STEPS} steps.`;
      if (stopReason === "cut_off") this.problem = "The reply was cut off by the model's output limit.";
    });
  }

  compact(): Promise<void> {
    return this.#work(async (context, signal) => {
      const { request, compaction } = await context.prepare(this.#body(), { force: true, signal });
      if (!compaction) this.problem = "There is nothing to fold yet: the newest exchanges always stay.";
      this.#request = request;
      this.#measure(context);
    });
  }

  stop(): void {
    this.#running?.abort();
  }

  /** Lets go of the model, and with it the key. */
  close(): void {
    this.stop();
    this.context?.dispose();
    Object.assign(this, { connection: undefined, context: undefined, last: undefined });
    this.#onChange();
  }

  #body(): { messages: Message[]; tools?: typeof TOOLS } {
    const { history } = this;
    if (!this.connection?.hasTools) return { messages: history };
    return { messages: [{ role: "system", content: SYSTEM_PROMPT }, ...history], tools: TOOLS };
  }

  #measure(context: Context): void {
    const format = "openai-chat";
    const originals = textsOf({ format, body: this.#body() });
    const rows = rowsOf({ format, body: this.#request as Record<string, unknown> }, originals, context.archived());
    this.last = { rows, explanation: context.explain() };
    this.#onChange();
  }

  async #work(task: (context: Context, signal: AbortSignal) => Promise<void>): Promise<void> {
    if (!this.context) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.problem = undefined;
    this.#onChange();
    try {
      await task(this.context, signal);
    } catch (error) {
      const isUnreachable = error instanceof Error && error.cause instanceof TypeError;
      if (!signal.aborted) this.problem = isUnreachable ? `${messageOf(error)}. ${UNREACHABLE}` : messageOf(error);
    }
    this.#running = undefined;
    this.#onChange();
  }
}
