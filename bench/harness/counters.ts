import { install } from "./packages.ts";
import type { Runtime } from "./runtimes.ts";

/** Imports a library and returns its `o200k_base` counter. */
export type LoadCount = () => Promise<(text: string) => number>;

/** The source of a `LoadCount` for each library: ours, then the main peer, then the rest. */
export function counters(runtime: Runtime): Record<string, string> {
  const everywhere = {
    contextfold: `async () => (await (await import("contextfold")).loadCounter("o200k_base")).count`,
    "gpt-tokenizer": `async () => (await import("gpt-tokenizer/encoding/o200k_base")).countTokens`,
  };
  if (runtime !== "node") return everywhere;
  install("ai-tokenizer", "1.0.6");
  install("tiktoken", "1.0.22");
  install("js-tiktoken", "1.0.21");
  return {
    ...everywhere,
    "ai-tokenizer": `async () => {
      const { Tokenizer } = await import("ai-tokenizer");
      const tokenizer = new Tokenizer(await import("ai-tokenizer/encoding/o200k_base"));
      return (text) => tokenizer.count(text);
    }`,
    tiktoken: `async () => {
      const encoding = (await import("tiktoken")).get_encoding("o200k_base");
      return (text) => encoding.encode_ordinary(text).length;
    }`,
    "js-tiktoken": `async () => {
      const { Tiktoken } = await import("js-tiktoken/lite");
      const encoding = new Tiktoken((await import("js-tiktoken/ranks/o200k_base")).default);
      return (text) => encoding.encode(text, [], []).length;
    }`,
  };
}
