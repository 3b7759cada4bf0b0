// A scripted agent and its scripted providers, apart from any framework.
import { count } from "../support/auditor.js";
import { SUMMARY } from "../support/scenario.js";
import { filler } from "../support/text.js";

export const pageOf = (number, secret) => `${number === 0 ? `The code word is ${secret}. ` : ""}${filler(350, number)}`;

/**
 * Reads `steps` pages, then looks for the first one's code word, in the archive if it is out of view.
 * It keeps no state: all it knows is the request, as `{ text, last }`, where `last` is the newest message.
 */
export function reader(steps) {
  return ({ text, last }) => {
    if (/summary/i.test(last) && last.includes("## ")) return { says: SUMMARY };
    const page = /^(?:The code word is \w+\. )?#(\d+) /.exec(last);
    const next = last.startsWith("Read") ? 0 : page ? Number(page[1]) + 1 : steps + 1;
    if (next < steps) return { calls: { name: "read", input: { page: next } } };
    const words = [...new Set([...text.matchAll(/code word is (\w+)/g)].map((match) => match[1]))];
    if (next > steps || words.length > 0) return { says: words.join() || "unknown" };
    return { calls: { name: "restore_tool_result", input: { query: "code word" } } };
  };
}

/** Enforces a window with a tokenizer that is not ours, and is overloaded after `patience` requests. */
export function provider({ window, patience = Number.POSITIVE_INFINITY }) {
  const self = {
    sizes: [],
    refusals: 0,
    admit(texts, outputLimit = 0) {
      const size = texts.reduce((total, text) => total + count(text) + 4, 0);
      if (self.sizes.length >= patience) return { status: 529, message: "Overloaded" };
      if (size + outputLimit <= window) return void self.sizes.push(size);
      self.refusals++;
      return { status: 400, message: `prompt is too long: ${size + outputLimit} tokens > ${window} maximum` };
    },
  };
  return self;
}

/** Alternating messages of about 300 tokens. An odd `length` ends with the user's. */
export const chat = (length, seed = 0) =>
  Array.from({ length }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: filler(300, seed + index),
  }));
