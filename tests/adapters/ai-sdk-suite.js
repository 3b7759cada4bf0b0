// Runs against whichever version "ai" resolves to. Only version 7 has the validator.
import assert from "node:assert/strict";
import { test } from "node:test";
import { APICallError, generateText, simulateReadableStream, stepCountIs, streamText, ToolLoopAgent, tool } from "ai";
import * as mocks from "ai/test";
import { createCatalog } from "contextfold";
import { catalogTools, contextfold } from "contextfold/ai-sdk";
import { z } from "zod";
import { validateModelMessages } from "../../node_modules/ai/dist/index.js";
import { aiSdk as dialect } from "../support/dialects/index.js";
import { pageOf, provider, reader } from "./script.js";

const Mock = mocks.MockLanguageModelV4 ?? mocks.MockLanguageModelV3;
const textsOf = (message) => dialect.pieces(message).map(({ text = "" }) => text);
const prompt = "Read the pages, then tell me the code word.";
const stopWhen = stepCountIs(400);
const reading = (secret) => ({
  read: tool({ inputSchema: z.object({ page: z.number() }), execute: ({ page }) => pageOf(page, secret) }),
});

/** Every call has the same id, as on some local servers. A stream fails only after it has started. */
function scripted(modelId, script, server = provider({ window: 32_000 })) {
  async function doGenerate({ prompt, tools, maxOutputTokens }) {
    await validateModelMessages({ messages: prompt });
    dialect.validate({ messages: prompt.filter(({ role }) => role !== "system") });
    const texts = prompt.flatMap(textsOf);
    const { status: statusCode, message } =
      server.admit([...texts, JSON.stringify(tools ?? [])], maxOutputTokens) ?? {};
    if (message) throw new APICallError({ statusCode, message, url: "", requestBodyValues: {} });
    const { says, calls } = script({ text: texts.join("\n"), last: textsOf(prompt.at(-1)).join("\n"), tools });
    const thought = { type: "reasoning", text: "Next.", providerMetadata: { anthropic: { signature: "signed" } } };
    const call = calls && {
      type: "tool-call",
      toolCallId: "call_0",
      toolName: calls.name,
      input: JSON.stringify(calls.input),
    };
    return {
      content: [...(modelId.startsWith("claude") ? [thought] : []), call ?? { type: "text", text: says }],
      finishReason: { unified: calls ? "tool-calls" : "stop" },
      usage: { inputTokens: { total: server.sizes.at(-1) }, outputTokens: { total: 10 } },
      warnings: [],
    };
  }
  const streamed = ({ type, text, ...part }) =>
    type === "tool-call"
      ? [
          { type: "tool-input-start", id: part.toolCallId, toolName: part.toolName },
          { type, ...part },
        ]
      : [
          { type: `${type}-start`, id: "0", ...part },
          { type: `${type}-delta`, id: "0", delta: text },
          { type: `${type}-end`, id: "0" },
        ];
  async function doStream(params) {
    const parts = await doGenerate(params).then(
      ({ content, ...rest }) => [...content.flatMap(streamed), { type: "finish", ...rest }],
      (error) => [{ type: "error", error }],
    );
    const chunks = [{ type: "stream-start", warnings: [] }, ...parts];
    return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
  }
  return new Mock({ modelId, doGenerate, doStream });
}

const runners = {
  generateText: (settings) => generateText({ ...settings, prompt }),
  streamText: (settings) => streamText({ ...settings, prompt }),
  ToolLoopAgent: (settings) => new ToolLoopAgent(settings).generate({ prompt }),
};

export function suite(version) {
  for (const [name, run] of Object.entries(runners)) {
    const steps = name === "generateText" ? 300 : 100;
    test(`${version}: ${name} runs ${steps} steps at 32K, fails over to a smaller model and restores a result`, async () => {
      const [large, small] = [provider({ window: 32_000, patience: steps / 2 }), provider({ window: 12_000 })];
      const [first, second] = [
        scripted("claude-sonnet-4-5", reader(steps), large),
        scripted("gpt-4o-mini", reader(steps), small),
      ];
      const events = [];
      const { model, tools } = await contextfold({
        models: [
          { model: first, contextWindow: 32_000 },
          { model: second, contextWindow: 12_000 },
        ],
        tools: reading("apricot"),
        onEvent: (event) => events.push(event),
      });
      const result = await run({ model, tools, stopWhen });
      assert.equal(await result.text, "apricot");
      const called = (await result.steps).flatMap((step) => step.toolCalls.map((call) => call.toolName));
      assert.deepEqual(called, [...Array(steps).fill("read"), "restore_tool_result"]);
      assert.equal(large.refusals + small.refusals, 0);
      assert.ok(events.some(({ type, to }) => type === "fallback" && to === "gpt-4o-mini"));
      assert.ok(events.some(({ tiers }) => tiers?.includes("summary")));
      assert.ok(!events.some(({ type }) => type === "tier_failed"));
      assert.doesNotMatch(JSON.stringify([second.doGenerateCalls, second.doStreamCalls]), /"signed"/);
    });

    test(`${version}: ${name} learns a smaller window from an overflow`, async () => {
      const server = provider({ window: 6000 });
      const { model, tools } = await contextfold({
        models: [scripted("gpt-4o", reader(30), server)],
        tools: reading("apricot"),
      });
      assert.equal(await (await run({ model, tools, stopWhen })).text, "apricot");
      assert.equal(server.refusals, 1);
    });
  }

  test(`${version}: a stream falls back until its first content, and not after it`, async () => {
    const [id, error] = ["0", { type: "overloaded_error", message: "Overloaded" }];
    const empty = [
      { type: "raw", rawValue: {} },
      { type: "reasoning-start", id },
      { type: "reasoning-delta", id, delta: "" },
      { type: "reasoning-end", id },
      { type: "text-start", id },
    ];
    async function heard(parts) {
      const stream = ReadableStream.from([...parts, { type: "error", error }]);
      const first = new Mock({ modelId: "claude-sonnet-4-5", doStream: { stream } });
      const { model } = await contextfold({ models: [first, scripted("gpt-4o", () => ({ says: "Second." }))] });
      let text = "";
      for await (const piece of streamText({ model, prompt, onError() {} }).textStream) text += piece;
      return text;
    }
    assert.equal(await heard(empty), "Second.");
    assert.equal(await heard([...empty, { type: "text-delta", id, delta: "First" }]), "First");
  });

  test(`${version}: one agent keeps conversations apart, though they start alike and reuse call ids`, async () => {
    const secrets = ["apricot", "blueberry", "cherry", "damson"];
    const models = [{ model: scripted("gpt-4o", reader(30)), contextWindow: 8000 }];
    const { model, tools } = await contextfold({ models, tools: reading() });
    const ask = (run) => async (secret) =>
      (await run({ model, tools: { ...tools, ...reading(secret) }, stopWhen })).text;
    assert.deepEqual(await Promise.all(secrets.map(ask(runners.generateText))), secrets);
    assert.deepEqual(await Promise.all(secrets.map(ask(runners.streamText))), secrets);
    const stranger = await generateText({ model, tools, stopWhen, prompt: "#29 What did the others read?" });
    assert.equal(stranger.text, "unknown");
  });

  test(`${version}: a named conversation resumes from the store, and can be forgotten`, async () => {
    const [store, mock] = [new Map(), scripted("gpt-4o", reader(30))];
    const options = { models: [{ model: mock, contextWindow: 8000 }], tools: reading("apricot"), store };
    const providerOptions = { contextfold: { conversation: "c1" } };
    const before = await contextfold(options);
    await (await before.context("c1")).pin("Answer in French.");
    await generateText({ model: before.model, tools: before.tools, prompt, stopWhen, providerOptions });
    assert.equal(mock.doGenerateCalls[0].providerOptions.contextfold, undefined);

    const { model, tools, context, forget } = await contextfold(options);
    const result = await generateText({ model, tools, stopWhen, providerOptions, prompt: "#29 What was it?" });
    assert.equal(result.text, "apricot");
    assert.match(JSON.stringify(mock.doGenerateCalls.at(-1).prompt), /in French/);
    assert.deepEqual(
      JSON.stringify((await before.context("c1")).state()),
      JSON.stringify((await context("c1")).state()),
      "the first process catches up",
    );
    await forget("c1");
    assert.equal(store.size, 0);
    assert.deepEqual((await before.context("c1")).archived(), []);
  });

  test(`${version}: a conversation without a name takes its archive with it when it is dropped`, async () => {
    const [store, models] = [new Map(), [{ model: scripted("gpt-4o", reader(30)), contextWindow: 8000 }]];
    const { model, tools } = await contextfold({ models, tools: reading("apricot"), store, maxConversations: 1 });
    await generateText({ model, tools, prompt, stopWhen });
    assert.ok(store.size > 0);
    await generateText({ model, prompt: "Hello" });
    await new Promise(setImmediate);
    assert.equal(store.size, 0);
  });

  test(`${version}: the catalog's meta-tools work, and the SDK runs a tool that was requested`, async () => {
    const names = Array.from({ length: 30 }, (_, index) => `job_${index}`);
    const own = Object.fromEntries(
      names.map((name) => [name, tool({ description: name, inputSchema: z.object({}), execute: () => `${name} ran` })]),
    );
    const skills = [{ name: "deploy", description: "How to deploy", content: "Use job_27." }];
    const catalog = await createCatalog({ skills, tools: await catalogTools(own) });
    const plan = [
      ["read_skill", { name: "deploy" }],
      ["request_tools", { tool_names: ["job_27"] }],
      ["job_27", {}],
    ];
    const offered = [];
    const script = ({ text, tools }) => {
      const [name, input] = plan[offered.push(tools.map((each) => each.name)) - 1] ?? [];
      return name ? { calls: { name, input } } : { says: text };
    };
    const { model, tools } = await contextfold({ models: [scripted("gpt-4o", script)], tools: own, catalog });
    assert.match(
      (await generateText({ model, tools, stopWhen, prompt: "Ship it." })).text,
      /How to deploy.*Use job_27\..*job_27 ran/s,
    );
    assert.deepEqual(
      offered.map((each) => each.includes("job_27")),
      [false, false, true, true],
    );
    assert.ok(offered[0].length < 12);
  });

  test(`${version}: a chat without tools gets none, and errors and aborts arrive as the SDK's own`, async () => {
    const mock = scripted("gpt-4o", () => ({ says: "Hi" }));
    const { model, tools } = await contextfold({ models: [mock] });
    await generateText({ model, tools, prompt });
    assert.equal(mock.doGenerateCalls[0].tools, undefined);

    const controller = new AbortController();
    mock.doGenerate = () => new Promise(() => controller.abort());
    await assert.rejects(generateText({ model, prompt, abortSignal: controller.signal }), { name: "AbortError" });
    const refusal = new APICallError({ statusCode: 401, message: "Incorrect API key", url: "", requestBodyValues: {} });
    mock.doGenerate = () => Promise.reject(refusal);
    await assert.rejects(generateText({ model, prompt }), (error) => error === refusal);
    await assert.rejects(contextfold({ models: ["openai/gpt-4o"] }), { field: "options.models[0]" });
  });
}
