// An estimate alone never pays for a compaction. The summariser here is scripted.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { createContext, loadCounter } from "contextfold";
import { SUMMARY, scenario } from "../support/scenario.js";
import { filler } from "../support/text.js";

const { count } = await loadCounter("o200k_base");

/** A history a tenth below the threshold of 8,000, which the estimate's margin lifts above it. */
async function borderline(options) {
  const run = await scenario({ model: "gpt-4o", summarize: () => SUMMARY, ...options });
  run.work(16);
  return run;
}

test("the exact count overrules an estimate that is over the threshold", async () => {
  const { compaction, tokens, threshold } = await (await borderline()).prepare();
  assert.equal(compaction, undefined);
  assert.ok(tokens > threshold / 1.25 && tokens <= threshold, `${tokens}`);
});

test("with no counter, the estimate decides", async () => {
  assert.ok((await (await borderline({ counter: false })).prepare()).compaction);
});

test("a host's counter decides in its own tokens, and counts each text once", async () => {
  const texts = [];
  const run = await borderline({ counter: async (text) => texts.push(text) && count(text) });
  assert.equal((await run.prepare()).compaction, undefined);
  const counted = texts.length;
  run.work(1, 10);
  await run.prepare();
  assert.equal(texts.length, counted + 2);

  const doubled = await borderline({ counter: { count: (text) => 2 * count(text) } });
  assert.ok((await doubled.prepare()).compaction.before > 13_000);
});

test("a request far below the threshold is not counted", async () => {
  let calls = 0;
  const run = await scenario({ model: "gpt-4o", window: 128_000, counter: () => ++calls });
  run.work(16);
  await run.prepare();
  assert.equal(calls, 0);
});

test("when the counter fails, the estimate decides and an event says why", async () => {
  for (const counter of [() => Promise.reject(new Error("offline")), () => Number.NaN]) {
    const run = await borderline({ counter });
    assert.ok((await run.prepare()).compaction);
    assert.ok(run.events.some(({ type }) => type === "counter_failed"));
  }
});

test("the slim entry compacts without vocabularies, and counts once it has one", () => {
  // In a process of its own, since the default entry provides every module.
  const script = `
    import { readFileSync } from "node:fs";
    import { createContext, loadCounter, provideWasm } from "contextfold/slim";
    const wasm = (name) => readFileSync(new URL(import.meta.resolve("contextfold/" + name + ".wasm")));
    provideWasm({ core: wasm("core") });
    const events = [];
    const onEvent = ({ type }) => events.push(type);
    const context = await createContext({ format: "openai-chat", models: [{ id: "gpt-4o", contextWindow: 8000 }], onEvent });
    const turn = (index) => ({ role: index % 2 ? "assistant" : "user", content: index + " word".repeat(300) });
    await context.prepare({ messages: Array.from({ length: 41 }, (_, index) => turn(index)) });
    const { code } = await loadCounter("o200k_base").catch((error) => error);
    provideWasm({ o200k_base: wasm("o200k_base") });
    console.log(JSON.stringify([events, code, (await loadCounter("o200k_base")).count("Hello, world!")]));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd: import.meta.dirname,
  });
  assert.deepEqual(JSON.parse(output), [["compaction"], "load_failed", 4]);
});

test("a discount learned on earlier text is not spent on the output limit", async () => {
  const context = await createContext({ format: "openai-chat", models: [{ id: "gpt-4o", contextWindow: 32_000 }] });
  const messages = [{ role: "user", content: "Go." }];
  let reported = 10;
  for (let turn = 0; turn <= 4; turn++) {
    const content = filler(2500, turn);
    messages.push({ role: "assistant", content: "More?" }, { role: "user", content });
    const { request } = await context.prepare({ messages, max_tokens: 32_000 });
    assert.ok(reported + count(content) + request.max_tokens <= 32_000, `turn ${turn}`);
    reported += Math.round(count(content) * 0.7);
    context.observe({ usage: { prompt_tokens: reported } });
  }
});
