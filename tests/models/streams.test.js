// The real SDKs' streaming helpers, in front of a scripted model.
import assert from "node:assert/strict";
import { test } from "node:test";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { SUMMARY, scenario } from "../support/scenario.js";
import { wires } from "../support/wire.js";

const USED = 40;

for (const [name, Client, helper, final] of [
  ["Anthropic", Anthropic, (client) => client.messages, "finalMessage"],
  ["openai", OpenAI, (client) => client.chat.completions, "finalChatCompletion"],
]) {
  const { dialect, events, body } = wires[name];
  const headers = { "content-type": "text/event-stream" };
  const fetch = async () => new Response(events(body({ text: SUMMARY, calls: [] }, USED)).join(""), { headers });
  const call = (request, options) => helper(new Client({ apiKey: "unused", fetch })).stream(request, options);
  const open = () => scenario({ dialect, models: [{ id: dialect.model, contextWindow: 16_000, call }] });

  test(`${name}: a helper's usage is observed when only its result is read`, async () => {
    const talk = await open();
    const body = talk.body({ tools: undefined });
    const { response } = await talk.context.send(body);
    await response[final]();
    assert.equal((await talk.context.prepare(body)).tokens, USED);
  });

  test(`${name}: a helper serves summaries and run`, async () => {
    const talk = await open();
    talk.work(30);
    assert.ok((await talk.prepare()).compaction.tiers.includes("summary"));
    assert.equal((await talk.context.run(talk.body())).text, SUMMARY);
  });
}

test("a stream that times out before its first output is cancelled", async () => {
  const cancelled = Promise.withResolvers();
  const call = () => new ReadableStream({ cancel: cancelled.resolve });
  const talk = await scenario({ models: [{ id: "m", call }], timeoutMs: 20, retry: { maxRetries: 0 } });
  await assert.rejects(talk.context.send(talk.body()), { code: "model_failed" });
  await cancelled.promise;
});
