import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ContextfoldError, createContext, loadCore } from "contextfold";
import { anthropic } from "../support/dialects/index.js";
import { SUMMARY, scenario } from "../support/scenario.js";

const naming = (code, field) => (error) => {
  assert.ok(error instanceof ContextfoldError, error);
  assert.deepEqual([error.code, error.field], [code, field]);
  return error.message.startsWith(field);
};
const valid = { format: "anthropic", models: [{ id: "m" }] };

test("the threshold follows the window and the output limit", async () => {
  const { threshold } = await loadCore();
  assert.deepEqual(
    [threshold(4096), threshold(32_000), threshold(272_000, 256_000), threshold(2e10)],
    [2000, 16_000, 128_000, 128_000],
  );
  assert.throws(() => threshold("big"), naming("invalid_option", "contextWindow"));
});

test("a malformed option is named", async () => {
  for (const [options, field] of [
    [undefined, "options"],
    [{ ...valid, format: "claude" }, "options.format"],
    [{ ...valid, models: [] }, "options.models"],
    [{ ...valid, models: [{ id: 3 }] }, "options.models[0].id"],
    [{ ...valid, models: [{ id: "m", contextWindow: -5 }] }, "options.models[0].contextWindow"],
    [{ ...valid, models: [{ id: "m", contextWindow: Number.NaN }] }, "options.models[0].contextWindow"],
    [{ ...valid, models: [{ id: "m", call: "yes" }] }, "options.models[0].call"],
    [{ ...valid, compaction: { fraction: 2 } }, "options.compaction.fraction"],
    [{ ...valid, compaction: { tiers: ["magic"] } }, "options.compaction.tiers[0]"],
    [{ ...valid, store: {} }, "options.store"],
    [{ ...valid, summarize: true }, "options.summarize"],
    [{ ...valid, summarise: () => "" }, "options.summarise"],
  ]) {
    await assert.rejects(createContext(options), naming("invalid_option", field));
  }
});

test("a malformed state is named, and a newer one is refused", async () => {
  const state = (await createContext(valid)).state();
  for (const [broken, field] of [
    ["{}", "state"],
    [{}, "state"],
    [{ ...state, format: "openai-chat" }, "state.format"],
    [{ ...state, fold: { ...state.fold, cut: "3" } }, "state.fold.cut"],
    [{ version: 99, all: "different" }, "state.version"],
  ]) {
    await assert.rejects(createContext({ ...valid, state: broken }), naming("invalid_state", field));
  }
});

test("a malformed body is named, and the context stays usable", async () => {
  const talk = await scenario({ dialect: anthropic });
  talk.work(22);
  const expected = await talk.prepare();
  const cyclic = { role: "user", content: [] };
  cyclic.content.push(cyclic);
  const saying = (content) => ({ messages: [talk.messages[0], { role: "assistant", content }] });
  for (const [body, field] of [
    [null, "body"],
    [{}, "body.messages"],
    [{ messages: [] }, "body.messages"],
    [{ messages: [null] }, "body.messages[0]"],
    [{ messages: [{ content: "a" }] }, "body.messages[0].role"],
    [{ messages: [cyclic] }, "body.messages[0]"],
    [saying(7), "body.messages[1].content"],
    [saying([{ type: "text", text: 7 }]), "body.messages[1].content[0].text"],
    [saying([{ type: "tool_use", name: "read" }]), "body.messages[1].content[0].id"],
    [talk.body({ tools: "read" }), "body.tools"],
    [talk.body({ max_tokens: "many" }), "body.max_tokens"],
  ]) {
    await assert.rejects(talk.context.prepare(body), naming("invalid_body", field));
  }
  assert.deepEqual((await talk.prepare()).request, expected.request);
});

test("overlapping calls are queued, so one summary serves both", async () => {
  let summaries = 0;
  const talk = await scenario({ summarize: () => setTimeout(20, `Summary ${++summaries}.`) });
  talk.work(22);
  const first = talk.prepare();
  await setTimeout(10);
  const [one, two] = await Promise.all([first, talk.prepare()]);
  assert.deepEqual([summaries, two.request], [1, one.request]);
});

test("a waiting call can be aborted without disturbing the queue", async () => {
  const talk = await scenario({ summarize: () => setTimeout(20, SUMMARY) });
  talk.work(22);
  const controller = new AbortController();
  const calls = [talk.prepare(), talk.prepare({ signal: controller.signal }), talk.prepare()];
  controller.abort();
  const [first, second, third] = await Promise.allSettled(calls);
  assert.deepEqual(
    [second.reason.code, third.value.request, third.value.compaction],
    ["aborted", first.value.request, undefined],
  );
});

test("a callback can call back into its context", async () => {
  const talk = await scenario({
    async summarize(request) {
      await setTimeout(1);
      const inner = await talk.context.prepare(request);
      await talk.restore({ query: "anything" });
      talk.context.observe({ usage: { prompt_tokens: inner.tokens } });
      talk.context.pin("Pinned from inside.");
      return SUMMARY;
    },
  });
  talk.work(22);
  assert.deepEqual((await talk.prepare()).compaction.tiers, ["summary"]);
  assert.match(await talk.text(), /Pinned from inside/);
});

test("a listener that throws does not fail the request", async () => {
  const talk = await scenario({ onEvent: assert.fail });
  talk.work(22);
  assert.ok((await talk.prepare()).compaction);
});

test("dispose can be repeated, and ends a call under way", async () => {
  const talk = await scenario({ summarize: () => talk.context.dispose() ?? SUMMARY });
  talk.work(22);
  await assert.rejects(talk.prepare(), { code: "disposed" });
  talk.context.dispose();
  assert.throws(() => talk.context.pin("x"), { code: "disposed" });
});
