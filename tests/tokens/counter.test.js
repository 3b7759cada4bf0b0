import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { loadCounter } from "contextfold";
import * as fc from "fast-check";
import { listData, needsData, readData } from "../support/data.js";

for (const vocabulary of ["o200k_base", "cl100k_base"]) {
  const { count } = await loadCounter(vocabulary);
  const peer = await import(`gpt-tokenizer/encoding/${vocabulary}`);
  const expected = (text) => peer.countTokens(text, { disallowedSpecial: new Set() });

  describe(vocabulary, () => {
    test("counts special-token text, empty text and half a surrogate pair", () => {
      for (const text of ["", "a", "<|endoftext|>", "a<|im_start|>b", "\ud83d", "a\udc00b"]) {
        assert.equal(count(text), expected(text.toWellFormed()), JSON.stringify(text));
      }
    });

    test("a text longer than the inbox counts the same wherever the chunks end", () => {
      const tail = fc.array(fc.constantFrom("😀", "we'll", " ", "\n", "1234", "한글", "Ab", "./"), { maxLength: 30 });
      const property = fc.property(fc.nat(40), tail, (room, parts) => {
        const filler = `${"word ".repeat(13_000)}${"x1".repeat(250)}${"2".repeat(room)}`;
        const text = `a${parts.join("")}`;
        assert.equal(count(filler + text), count(filler) + expected(text));
      });
      fc.assert(property, { seed: 1, numRuns: 300 });
    });

    test("counts a run of a million", () => {
      for (const unit of ["a", "7", " ", "😀"]) {
        // 384 is a multiple of the longest token of each, so a longer run just repeats this one.
        assert.equal(count(unit.repeat(384 * 2605)), expected(unit.repeat(384)) * 2605, unit);
      }
    });

    test("agrees with an independent tokenizer on real documents", needsData, () => {
      for (const path of [...listData("skills", ".md"), ...listData("mcp", ".json")]) {
        assert.equal(count(readData(path)), expected(readData(path)), path);
      }
    });
  });
}

test("bad arguments get a typed error, and the counter stays usable", async () => {
  await assert.rejects(loadCounter("gpt2"), { code: "invalid_option", message: /o200k_base or cl100k_base/ });
  await assert.rejects(loadCounter("o200k_base", { signal: AbortSignal.abort() }), { code: "aborted" });
  const { count } = await loadCounter("o200k_base");
  assert.throws(() => count(null), { code: "invalid_option", field: "text" });
  assert.equal(count("Hello, world!"), 4);
});

test("loads running at once share one counter", async () => {
  const [first, second] = await Promise.all([loadCounter("cl100k_base"), loadCounter("cl100k_base")]);
  assert.equal(first, second);
});

test("the raw vocabulary file is a module that a host can compile", async () => {
  const bytes = readFileSync(new URL(import.meta.resolve("contextfold/o200k_base.wasm")));
  assert.ok(WebAssembly.validate(bytes));
});
