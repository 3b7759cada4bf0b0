import assert from "node:assert/strict";
import { test } from "node:test";
import { createCatalog, createContext } from "contextfold";
import { deepFreeze } from "../support/auditor.js";
import { anthropic, openaiChat } from "../support/dialects/index.js";
import { scenario } from "../support/scenario.js";
import { filler } from "../support/text.js";

const use = (name, input = {}, id = name) => ({ type: "tool_use", id, name, input });
const calling = (...content) => ({ content, stop_reason: "tool_use" });
const DONE = anthropic.response("Done.");

/** Runs a scripted model, whose `script` gets each request and the step's number. */
async function running(script, options, settings) {
  let step = 0;
  const call = (request) => {
    anthropic.validate(request, []);
    return script(request, ++step);
  };
  const talk = await scenario({
    dialect: anthropic,
    summarize: false,
    models: [{ id: "m", contextWindow: 16_000, call }],
    ...settings,
  });
  return talk.context.run(deepFreeze(talk.body()), options);
}

test("a long loop returns its whole history, and the model can restore from it", async () => {
  const script = (_, step) => {
    if (step <= 100) return calling(use("read", { step }, `c${step}`));
    return step === 101 ? calling(use("restore_tool_result", { query: "needle" })) : DONE;
  };
  const execute = ({ input }) => (input.step === 1 ? `needle 4711 ${filler(400)}` : filler(400, input.step));
  const { messages, text, steps, stopReason } = await running(script, { execute });
  assert.deepEqual([messages.length, text, steps, stopReason], [204, "Done.", 102, "finished"]);
  assert.equal(messages[100].content[0].content, filler(400, 50));
  assert.match(messages.at(-2).content[0].content, /needle 4711/);
});

test("parallel calls run at the same time, and their results keep their order", async () => {
  const second = Promise.withResolvers();
  const execute = ({ input }) => (input.first ? second.promise : (second.resolve("one") ?? { two: 2 }));
  const script = (_, step) => (step === 1 ? calling(use("read", { first: true }, "a"), use("read", {}, "b")) : DONE);
  const { messages } = await running(script, { execute });
  assert.deepEqual(
    messages[2].content.map(({ content }) => content),
    ["one", '{"two":2}'],
  );
});

test("a tool that throws, or does not exist, is an error for the model", async () => {
  const script = (_, step) => (step === 1 ? calling(use("read"), use("imagined")) : DONE);
  const { messages } = await running(script, { execute: () => Promise.reject(new Error("disk on fire")) });
  assert.deepEqual(
    messages[2].content.map((result) => result.is_error),
    [true, true],
  );
  assert.equal(messages[2].content[0].content, "disk on fire");
});

test("a call cut off by the output limit is never executed", async () => {
  let runs = 0;
  const script = (_, step) => (step === 1 ? { ...calling(use("read")), stop_reason: "max_tokens" } : DONE);
  const { messages } = await running(script, { execute: () => runs++ });
  assert.equal(runs, 0);
  assert.match(messages[2].content[0].content, /^Not run/);
});

test("the step limit ends the loop with every call answered", async () => {
  const saved = [];
  const onStep = ({ messages }) => saved.push(...messages);
  const { messages, stopReason } = await running(() => calling(use("read")), {
    execute: () => "ok",
    maxSteps: 3,
    onStep,
  });
  assert.deepEqual([stopReason, messages.length, saved], ["max_steps", 7, messages.slice(1)]);
});

test("a call that only the caller can run is handed back", async () => {
  const { messages, stopReason } = await running(() => calling(use("read")));
  assert.deepEqual([stopReason, messages.at(-1).role], ["tool_calls", "assistant"]);
});

test("a failure or an abort carries the history so far", async () => {
  const refuse = (_, step) => (step < 3 ? calling(use("read")) : Promise.reject({ status: 400, message: "bad" }));
  await assert.rejects(
    running(refuse, { execute: () => "ok" }),
    ({ code, details }) => code === "model_failed" && details.messages.length === 5,
  );
  const controller = new AbortController();
  const options = { execute: () => controller.abort(), signal: controller.signal };
  await assert.rejects(
    running(refuse, options),
    ({ code, details }) => code === "aborted" && details.messages.length === 3,
  );
});

test("the caller's own tools are approved like the catalog's", async () => {
  const ran = [];
  const approve = ({ tool, input }) => input.safe === true || { approved: false, reason: `No ${tool} today.` };
  const script = (_, step) => (step === 1 ? calling(use("read", { safe: true }, "a"), use("read", {}, "b")) : DONE);
  const { messages } = await running(script, { execute: ({ input }) => ran.push(input) }, { approve });
  assert.deepEqual(ran, [{ safe: true }]);
  assert.match(messages[2].content[1].content, /not approved.*No read today/);
});

test("a sub-agent compacts by its own model's window, not its parent's", async () => {
  const call = async (task) => {
    const sub = await scenario({ models: [{ id: "claude-sonnet-4-5" }] });
    sub.work(80);
    sub.say(task);
    const { threshold, compaction } = await sub.prepare();
    return `threshold ${threshold}, compaction ${compaction}`;
  };
  const catalog = await createCatalog({ agents: [{ name: "researcher", description: "Researches", call }] });
  const script = (_, step) => (step === 1 ? calling(use("call_agent", { agent: "researcher", task: "Dig." })) : DONE);
  const { messages } = await running(script, {}, { catalog });
  assert.equal(messages[2].content[0].content, "threshold 100000, compaction undefined");
});

test("a tool's big integer or half an emoji still makes a valid result", async () => {
  const script = (_, step) => (step <= 2 ? calling(use("read", { step }, `c${step}`)) : DONE);
  const { messages } = await running(script, {
    execute: ({ input }) => (input.step === 1 ? { id: 1n } : "a😀".slice(0, 2)),
  });
  assert.deepEqual(
    [messages[2], messages[4]].map(({ content }) => content[0].content),
    ['{"id":"1"}', "a\ufffd"],
  );
});

test("an onStep that throws or hangs ends the loop with its history, and no credential", async () => {
  const fail = () => Promise.reject(new Error("refused redis://me:hunter2@db"));
  for (const onStep of [fail, () => new Promise(() => {})]) {
    const error = await running(() => DONE, { onStep }, { timeoutMs: 200 }).catch((error) => error);
    assert.deepEqual([error.code, error.details.messages.length], ["store_failed", 2]);
    assert.doesNotMatch(error.message, /hunter2/);
  }
});

test("an attachment that the provider would reject stays out of the history", async () => {
  const media = ["application/zip", "audio/wav", "image/tiff", "Image/PNG"].map((mediaType) => ({
    mediaType,
    data: "AAAA",
  }));
  const execute = () => ({ text: "Files.", isError: false, media });
  const { messages } = await running((_, step) => (step === 1 ? calling(use("read")) : DONE), { execute });
  const [words, ...attached] = messages[2].content[0].content;
  assert.match(words.text, /cannot be shown/);
  assert.deepEqual(
    attached.map(({ source }) => source.media_type),
    ["image/png"],
  );
});

test("what a tool throws reaches the model without its key, and is never empty", async () => {
  const script = (_, step) => (step === 1 ? calling(use("read", { key: true }, "a"), use("read", {}, "b")) : DONE);
  const execute = ({ input }) => Promise.reject(new Error(input.key ? "401 for sk-ant-api03-abc123" : ""));
  const { messages } = await running(script, { execute });
  assert.deepEqual(
    messages[2].content.map(({ content }) => content),
    ["401 for [redacted]", "The tool failed."],
  );
});

for (const canFollow of [true, false]) {
  test(`a send from a callback of run is no turn, ${canFollow ? "with" : "without"} async hooks`, async (t) => {
    if (!canFollow) t.mock.method(process, "getBuiltinModule", () => undefined);
    const summariesWith = async (aside) => {
      let [summaries, steps] = [0, 0];
      const call = ({ tools }) => (tools && steps++ < 3 ? calling(use("read", {}, `c${steps}`)) : DONE);
      const ask = async () =>
        (await null) || !aside || !!(await talk.context.send({ messages: anthropic.user("Hi.") }));
      const models = [{ id: "m", contextWindow: 16_000, call }];
      const summarize = () => `## Task\nScripted summary ${++summaries}.`;
      const talk = await scenario({ dialect: anthropic, models, summarize, approve: ask });
      talk.work(25);
      await talk.context.run(talk.body(), { execute: ask, onStep: ask });
      return summaries;
    };
    const alone = await summariesWith(false);
    assert.ok(alone > 0);
    assert.equal(await summariesWith(true), alone);
  });
}

test("dispose ends a loop whose tool hangs, with its history", async () => {
  const talk = await scenario({ dialect: anthropic, models: [{ id: "m", call: () => calling(use("read")) }] });
  const execute = () => new Promise(() => talk.context.dispose());
  await assert.rejects(
    talk.context.run(talk.body(), { execute }),
    ({ code, details }) => code === "disposed" && details.messages.length === 3,
  );
});

test("a long error of a tool reaches the model whole, and a loop inside a tool can read its own archive", async () => {
  const called = (name, input) => ({
    choices: [{ message: openaiChat.step({ calls: [{ id: "c", name, input }] })[0] }],
  });
  const call = ({ messages }) => {
    const { role, content } = messages.at(-1);
    if (role === "user") return called("read", { task: content });
    if (/archived as/.test(content)) return called("restore_tool_result", { query: "apricot" });
    return openaiChat.response(content);
  };
  const context = await createContext({ format: "openai-chat", models: [{ id: "gpt-4o", contextWindow: 8000, call }] });
  const ask = (task) => context.run(openaiChat.body({ messages: openaiChat.user(task), tools: ["read"] }), { execute });
  async function execute({ input: { task } }) {
    if (task === "inner") return `${"Nothing here. ".repeat(3000)}apricot ${"Nor here. ".repeat(3000)}`;
    throw new Error(`${"  at frame\n".repeat(80)}${(await ask("inner")).text}`);
  }
  assert.match((await ask("outer")).text, /(\n {2}at frame){79}\nBest matches.*here\. apricot Nor/s);
  assert.deepEqual(context.archived(), []);
});
