import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate, setTimeout } from "node:timers/promises";
import { createContext } from "contextfold";
import { scenario } from "../support/scenario.js";

async function windowOf(models, body = {}) {
  const talk = await scenario({ models });
  await talk.context.prepare(talk.body(body));
  const { contextWindow, windowSource } = talk.context.explain();
  return [contextWindow, windowSource, ...talk.events.map(({ type }) => type)];
}

test("the window comes from the host, the server, the table, the family, or last a guess that is announced", async () => {
  const discover = () => 50_000;
  assert.deepEqual(await windowOf([{ id: "gpt-4o", contextWindow: 9000, discover }]), [9000, "host"]);
  assert.deepEqual(await windowOf([{ id: "gpt-4o", discover }]), [50_000, "discovered", "window_discovered"]);
  assert.deepEqual(await windowOf([{ id: "gpt-4o" }]), [128_000, "table"]);
  assert.equal((await windowOf([{ id: "claude-sonnet-9" }]))[1], "family");
  assert.deepEqual(await windowOf([{ id: "mystery" }]), [32_000, "default", "window_assumed"]);
  assert.deepEqual(await windowOf([{ id: "qwen3-32b", provider: "ollama" }]), [32_000, "default", "window_assumed"]);
});

test("the model that the body names uses its own window, not the first model's", async () => {
  const small = { id: "small", contextWindow: 32_000, maxOutputTokens: 100 };
  assert.deepEqual(await windowOf([small, { id: "large", contextWindow: 500_000 }], { model: "large" }), [
    500_000,
    "host",
  ]);
  assert.deepEqual(await windowOf([small], { model: "claude-sonnet-4-5" }), [200_000, "table"]);
});

test("a large fallback is not compacted for the small model that failed", async () => {
  const fail = () => Promise.reject({ status: 429, message: "Rate limit reached" });
  const talk = await scenario({
    models: [
      { id: "small", contextWindow: 32_000, call: fail },
      { id: "claude-sonnet-4-5", call: () => ({}) },
    ],
  });
  await talk.context.send(talk.body());
  talk.work(80);
  const { model, threshold, compaction } = await talk.context.send(talk.body());
  assert.deepEqual([model, threshold, compaction], ["claude-sonnet-4-5", 100_000, undefined]);
});

test("a discovered window takes effect when it arrives late, and survives a save and resume", async () => {
  const answer = Promise.withResolvers();
  let questions = 0;
  const talk = await scenario({ models: [{ id: "local", discover: () => ++questions && answer.promise }] });
  assert.equal((await talk.prepare()).threshold, 16_000);
  assert.equal((await talk.prepare()).threshold, 16_000);
  answer.resolve({ contextWindow: 131_072 });
  await setImmediate();
  assert.equal((await talk.prepare()).threshold, 65_536);
  const resumed = await createContext({ ...talk.settings, state: JSON.parse(JSON.stringify(talk.context.state())) });
  assert.deepEqual([(await resumed.prepare(talk.body())).threshold, questions], [65_536, 1]);
});

test("a long first request waits for the window rather than be compacted for a guess", async () => {
  const talk = await scenario({ models: [{ id: "local", discover: () => setTimeout(50, 131_072) }] });
  talk.work(60);
  assert.equal((await talk.prepare()).compaction, undefined);
});

test("a discovery that fails is reported, and tried again", async () => {
  const answers = [() => Promise.reject(new Error("ECONNREFUSED")), () => undefined, () => 8192];
  const talk = await scenario({ models: [{ id: "local", discover: () => answers.shift()() }] });
  for (const expected of [16_000, 16_000, 4096]) assert.equal((await talk.prepare()).threshold, expected);
  assert.deepEqual(talk.events[0], { type: "discovery_failed", model: "local", reason: "ECONNREFUSED" });
});

test("a 256K output limit on a 272K window leaves the threshold at 128K, and the request fits", async () => {
  const talk = await scenario({ models: [{ id: "big", contextWindow: 272_000, maxOutputTokens: 256_000 }] });
  talk.work(200);
  for (const max_completion_tokens of [256_000, undefined]) {
    const { request, tokens, threshold, compaction } = await talk.context.prepare(talk.body({ max_completion_tokens }));
    assert.deepEqual([threshold, compaction], [128_000, undefined]);
    assert.ok(tokens + (request.max_completion_tokens ?? request.max_tokens) <= 272_000);
  }
});
