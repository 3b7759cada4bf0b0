// Performs what the core asks for. Nothing here decides anything.
import type { CallbackOptions } from "../abort.js";
import { loadCounter } from "../counter.js";
import { type Format, partsOf, wordsOf } from "../formats/format.js";
import { type Fields, isFields } from "../formats/shape.js";
import type { Effect } from "../generated/types/Effect.js";
import type { Reply } from "../generated/types/Reply.js";
import type { Segment } from "../generated/types/Segment.js";
import type { Serving } from "../generated/types/Serving.js";
import type { Source } from "../generated/types/Source.js";
import { checkLimit, LIMITS } from "../limits.js";
import type { Store } from "../stores/store.js";
import { usageJson } from "../usage.js";
import { pack } from "../wasm/text.js";
import type { ContextOptions } from "./options.js";
import { wholeOf } from "./stream.js";
import type { Transcript } from "./transcript.js";

const PARALLEL_STORE_CALLS = 16;

/** The last message of each summary request, which tells one apart when a summariser hands it back. */
export const summaryInstructions = new WeakSet<object>();

/** What one task's effects work on. */
export interface Workbench {
  options: ContextOptions;
  format: Format;
  store: Store;
  transcript: Transcript;
  /** Builds a request from the body that is being prepared. */
  build?: (layout: Segment[], model: Serving, outputLimit?: number) => Fields;
}

export type EffectOf<Type> = Extract<Effect, { type: Type }>;

/** The effects that are one call to the host, within the time limit. */
export type Errand = Exclude<Effect, EffectOf<"discover" | "disclose" | "call" | "wait">>;

export async function perform(effect: Errand, bench: Workbench, call: CallbackOptions): Promise<Reply> {
  const { options, format, store } = bench;
  switch (effect.type) {
    case "count": {
      const counter = options.counter || (await loadCounter(effect.vocabulary));
      const counts: number[] = [];
      for (const source of effect.sources) {
        const text = textOf(source, bench);
        const count = typeof counter === "function" ? await counter(text, call) : await counter.count(text);
        if (!(typeof count === "number" && count >= 0 && count < 2 ** 32))
          throw new TypeError(`the counter returned ${count}`);
        counts.push(Math.ceil(count));
      }
      return { counts };
    }
    case "read": {
      const keys = new Set(effect.slices.flatMap(({ source }) => ("stored" in source ? [source.stored] : [])));
      const stored = new Map<string, string>();
      await inBatches([...keys], call, async (key) => stored.set(key, await readStored(store, key)));
      const whole = (source: Source): string =>
        "stored" in source ? (stored.get(source.stored) ?? "") : textOf(source, bench);
      return { texts: pack(effect.slices.map(({ source, start, end }) => slice(whole(source), start, end))) };
    }
    case "store":
      await inBatches(effect.writes, call, async ([key, source]) => store.set(key, textOf(source, bench)));
      return "done";
    case "summarize": {
      const summarize = options.summarize || options.models[effect.model.index]?.call;
      const request = bench.build?.(effect.layout, effect.model, effect.outputLimit) ?? {};
      summaryInstructions.add(format.outline(request).messages.at(-1) as object);
      return readSummary(format, await wholeOf(format, await summarize?.(format.forPlainText(request), call)));
    }
    case "summarizeLocally":
      return { texts: pack([expectText(await options.summarizeLocally?.(textOf(effect.source, bench), call))]) };
    case "readFile": {
      const content = await options.readFile?.(effect.path, call);
      return { texts: pack(content == null ? [] : [slice(String(content), 0, effect.length)]) };
    }
  }
}

/** The text at `key`, or none if the store has lost it. */
export async function readStored(store: Store, key: string): Promise<string> {
  const text: unknown = (await store.get(key)) ?? "";
  if (typeof text === "string") return text;
  throw new TypeError(`store.get must return a string, but returned ${text?.constructor?.name}`);
}

function textOf(source: Source, { transcript }: Workbench): string {
  if ("history" in source) return transcript.history.text(source.history);
  if ("header" in source) return transcript.header.text(source.header);
  return "literal" in source ? source.literal : "";
}

/** Moves either end back by one rather than split a surrogate pair. */
function slice(text: string, start: number, end: number): string {
  const snap = (index: number): number =>
    index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
  return text.slice(snap(start), snap(end));
}

async function inBatches<T>(
  items: T[],
  { signal }: CallbackOptions,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < items.length && !signal.aborted; start += PARALLEL_STORE_CALLS) {
    await Promise.all(items.slice(start, start + PARALLEL_STORE_CALLS).map(work));
  }
}

function expectText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`expected text, but the callback returned ${typeof value}`);
  checkLimit(value.length, LIMITS.text, "its answer");
  return value;
}

function readSummary(format: Format, response: unknown): Reply {
  if (!isFields(response)) return { summary: { text: expectText(response), stop: null, calls: 0, usage: "" } };
  const { messages, stop } = format.readResponse(response);
  const parts = messages.flatMap((message) => partsOf(format, message));
  const calls = parts.filter((part) => part.kind === "call").length;
  return {
    summary: {
      text: expectText(wordsOf(parts)),
      stop: typeof stop === "string" ? stop : null,
      calls,
      usage: usageJson(response),
    },
  };
}
