import { bounded, type CallOptions, throwIfAborted } from "./abort.js";
import { invalid } from "./error.js";
import * as cl100k_base from "./generated/cl100k_base.js";
import * as o200k_base from "./generated/o200k_base.js";
import { compile, memoryFillers } from "./wasm/sources.js";
import { overText } from "./wasm/text.js";

/** `o200k_base` serves GPT-4o and later models; `cl100k_base` serves GPT-4 and GPT-3.5. */
export type Vocabulary = "o200k_base" | "cl100k_base";

/** An exact token counter. */
export interface Counter {
  /** The tokens in `text`. The text of a special token, such as `<|endoftext|>`, counts as plain text. */
  count(text: string): number;
}

const modules = { o200k_base, cl100k_base };
const counters: { [Name in Vocabulary]?: Counter } = {};

/** Loads a vocabulary, once: later calls share the same counter. */
export async function loadCounter(vocabulary: Vocabulary = "o200k_base", options?: CallOptions): Promise<Counter> {
  if (!Object.hasOwn(modules, vocabulary)) {
    const names = Object.keys(modules).join(" or ");
    throw invalid("invalid_option", "vocabulary", `expected ${names}, not ${String(vocabulary)}`);
  }
  const signal = options?.signal;
  throwIfAborted(signal);
  const loaded = counters[vocabulary];
  if (loaded) return loaded;
  const module = await (signal ? bounded(() => compile(vocabulary), signal) : compile(vocabulary));
  counters[vocabulary] ??= start(modules[vocabulary], module);
  return counters[vocabulary];
}

function start(exports: (typeof modules)[Vocabulary], module: WebAssembly.Module): Counter {
  const { memory } = exports.initSync({ module });
  memoryFillers.get(module)?.(memory);
  return { count: overText({ ...exports, memory }, exports.countInbox) };
}
