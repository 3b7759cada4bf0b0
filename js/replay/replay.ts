import type { CallOptions } from "../abort.js";
import { type Context, createContext } from "../context/context.js";
import type { ContextOptions } from "../context/options.js";
import { reading } from "../context/tracker.js";
import { ContextfoldError } from "../error.js";
import type { Role } from "../formats/format.js";
import { formats } from "../formats/index.js";
import { type Fields, without } from "../formats/shape.js";
import type { Breakdown } from "../generated/types/Breakdown.js";
import type { Compaction } from "../generated/types/Compaction.js";
import type { Explanation } from "../generated/types/Explanation.js";
import type { Recording } from "./recording.js";

export interface ReplayOptions
  extends CallOptions,
    Pick<ContextOptions, "compaction" | "summarize" | "summarizeLocally" | "onEvent"> {
  /** Default: the model that the recording names. */
  model?: string | undefined;
  contextWindow?: number | undefined;
  maxOutputTokens?: number | undefined;
}

/** One request of the conversation, as contextfold would have sent it. */
export interface Turn {
  /** From 1. */
  turn: number;
  /** How many turns there are. */
  turns: number;
  /** How many of the recording's messages lead up to it. */
  messages: number;
  tokens: number;
  /** Its size if nothing were compacted. */
  uncompacted: number;
  threshold: number;
  contextWindow: number;
  breakdown: Breakdown;
  compaction?: Compaction;
  /** What the model would get. Absent, with `error` saying why, when the turn cannot fit the window. */
  request?: Fields;
  error?: string;
  /** Reads the archive. It stays usable until you dispose it. */
  context: Context;
}

/** Prepares a request for each point at which the model spoke. All sizes are exact counts, scaled to the model. */
export async function* replay(recording: Recording, options: ReplayOptions = {}): AsyncGenerator<Turn> {
  const format = formats[recording.format];
  const { body, setup } = configure(recording, options);
  const { compaction, summarize, summarizeLocally, onEvent, signal } = options;
  const whole = await createContext({ ...setup, compaction: false });
  try {
    // Finds any malformed message before the first turn, rather than after the last good one.
    await whole.prepare(body, { signal });
    const context = await createContext({ ...setup, compaction, summarize, summarizeLocally, onEvent });
    const { messages } = format.outline(body);
    const ends = requestLengths(messages.map((message) => format.role(message as Fields)));
    for (const [index, end] of ends.entries()) {
      const turn = format.withMessages(body, messages.slice(0, end));
      const { tokens: uncompacted } = await whole.prepare(turn, { signal });
      const common = { turn: index + 1, turns: ends.length, messages: end, uncompacted, context };
      try {
        const prepared = await context.prepare(turn, { signal });
        const { contextWindow, breakdown } = context.explain();
        yield { ...common, contextWindow, breakdown, ...prepared };
      } catch (error) {
        if (!(error instanceof ContextfoldError && error.code === "does_not_fit")) throw error;
        const { contextWindow, threshold, breakdown } = whole.explain();
        yield {
          ...common,
          contextWindow,
          threshold,
          breakdown,
          tokens: Number(error.details.tokens),
          error: error.message,
        };
      }
    }
  } finally {
    whole.dispose();
  }
}

/** How many messages each request held: all those before a reply, or before the end. */
function requestLengths(roles: Role[]): number[] {
  return roles.flatMap((role, index) =>
    role !== "assistant" && (roles[index + 1] ?? "assistant") === "assistant" ? [index + 1] : [],
  );
}

/** Where the tokens of the whole recording go, with nothing compacted. */
export async function inspect(recording: Recording, options: ReplayOptions = {}): Promise<Explanation> {
  const { body, setup } = configure(recording, options);
  const context = await createContext({ ...setup, compaction: false });
  try {
    await context.prepare(body, { signal: options.signal });
    return context.explain();
  } finally {
    context.dispose();
  }
}

function configure({ format, body }: Recording, options: ReplayOptions): { body: Fields; setup: ContextOptions } {
  const { model, contextWindow, maxOutputTokens } = options;
  const named = reading("body", () => formats[format].outline(body).model);
  const id = model ?? (typeof named === "string" && named ? named : "unnamed");
  const limited = maxOutputTokens ? formats[format].withOutputLimit(body, maxOutputTokens, "other") : body;
  return { body: without(limited, "model"), setup: { format, models: [{ id, contextWindow }], estimator: "exact" } };
}
