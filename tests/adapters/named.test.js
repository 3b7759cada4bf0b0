// Named conversations and their store, which both adapters share. Each `process` is an adapter of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { contextfold } from "contextfold/ai-sdk";
import { chat } from "./script.js";

const usage = { inputTokens: {}, outputTokens: {} };
const reply = { content: [{ type: "text", text: "Done." }], finishReason: { unified: "stop" }, usage, warnings: [] };
const never = () => new Promise(() => {});

/** Another client of the same storage, which cannot list its keys. */
const clientOf = (map) => ({
  get: async (key) => map.get(key),
  set: async (key, text) => map.set(key, text),
  delete: async (key) => map.delete(key),
});

async function process(options, during = () => {}) {
  const doGenerate = async () => (await during()) ?? reply;
  const mock = new MockLanguageModelV4({ modelId: "gpt-4o", doGenerate });
  const adapter = await contextfold({ models: [{ model: mock, contextWindow: 8000 }], summarize: false, ...options });
  /** Takes a step, and returns the prompt that the model got. */
  async function step(conversation, { messages = chat(1), ...rest } = {}) {
    await generateText({ model: adapter.model, messages, providerOptions: { contextfold: { conversation } }, ...rest });
    return JSON.stringify(mock.doGenerateCalls.at(-1).prompt);
  }
  return { ...adapter, step };
}

test("a pin, a goal and a plan reach another process before this one takes a step", async () => {
  const map = new Map();
  const [here, there] = [await process({ store: clientOf(map) }), await process({ store: clientOf(map) })];
  await there.step("c");
  const context = await here.context("c");
  await Promise.all([context.pin("No deploys."), context.setGoal(["Green tests"]), context.setPlan(["Bisect"])]);
  const prompt = await there.step("c", { messages: chat(31) });
  for (const text of ["No deploys.", "Green tests", "Bisect"]) assert.ok(prompt.includes(text), text);
  await assert.rejects(context.pin(" "), { code: "invalid_option" });
  await assert.rejects(context.setGoal(), { code: "invalid_option" });
});

test("a pin outlives an eviction, even if nobody waits for it", async () => {
  const { context, step } = await process({ store: new Map(), maxConversations: 1 });
  (await context("c")).pin("No deploys.");
  assert.doesNotMatch(await step("other"), /No deploys/);
  assert.match(await step("c"), /No deploys/);
});

test("a pin outlives a step that another process is in the middle of", async () => {
  const map = new Map();
  const here = await process({ store: clientOf(map) });
  const pins = ["No deploys."];
  const there = await process({ store: clientOf(map) }, async () => {
    for (const pin of pins.splice(0)) await (await here.context("c")).pin(pin);
  });
  await there.step("c");
  assert.match(await there.step("c"), /No deploys/);
});

test("a deleted archive and a forgotten pin are gone for every process", async () => {
  const map = new Map();
  const [here, there] = [await process({ store: clientOf(map) }), await process({ store: clientOf(map) })];
  await there.step("c", { messages: chat(31) });
  assert.ok((await there.context("c")).archived().length > 0);
  await (await here.context("c")).deleteArchive();
  assert.deepEqual([...map.keys()], ["conversation-c"]);
  assert.deepEqual((await there.context("c")).archived(), []);

  await (await there.context("d")).pin("No deploys.");
  await here.forget("d");
  assert.doesNotMatch(await there.step("d"), /No deploys/);
});

for (const method of ["get", "set"]) {
  test(`a store whose ${method} fails quotes no credential, and one that stalls is given up on`, async () => {
    const leak = () => Promise.reject(new Error("401 for Bearer sk-ant-api03-AbCdEf0123456789AbCdEf0123456789"));
    const broken = (call, options) => process({ store: { ...clientOf(new Map()), [method]: call }, ...options });
    const isRedacted = ({ code, message }) => code === "store_failed" && !message.includes("AbCdEf");
    const failing = await broken(leak);
    await assert.rejects(failing.step("c"), isRedacted);
    await assert.rejects(async () => (await failing.context("c")).pin("No deploys."), isRedacted);
    await assert.rejects((await broken(never, { timeoutMs: 50 })).step("c"), { code: "store_failed" });

    const controller = new AbortController();
    const stalled = await broken(() => never(controller.abort()), { timeoutMs: 500 });
    await assert.rejects(stalled.step("c", { abortSignal: controller.signal }), { name: "AbortError" });
  });
}

const DAMAGE = {
  "from a newer version": (state) => state.replace('"version":1', '"version":99'),
  "of another format": (state) => state.replace('"ai-sdk"', '"gemini"'),
  "cut off": (state) => state.slice(0, -20),
};

for (const [how, damage] of Object.entries(DAMAGE)) {
  test(`forget deletes a state that is ${how}, with its archive`, async () => {
    const map = new Map();
    await (await process({ store: map })).step("c", { messages: chat(31) });
    map.set("conversation-c", damage(map.get("conversation-c"))).set("standing-c", "{");
    const { step, forget } = await process({ store: clientOf(map) });
    await assert.rejects(step("c"), { code: "invalid_state" });
    await forget("c");
    assert.equal(map.size, 0);
    await step("c");
  });
}
