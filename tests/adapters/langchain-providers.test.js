// What LangChain's own provider packages make of the messages that the middleware has rewritten.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { contextfold } from "contextfold/langchain";
import { createAgent, HumanMessage, tool } from "langchain";
import { z } from "zod";
import { sizeOf } from "../support/auditor.js";
import { anthropic, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { serveModels } from "../support/providers.js";
import { SUMMARY } from "../support/scenario.js";
import { filler, png } from "../support/text.js";

const STEPS = 24;
const DIALECTS = { messages: anthropic, completions: openaiChat, responses: openaiResponses };
const save = tool(() => "Saved.", { name: "save", description: "Saves.", schema: z.object({ text: z.string() }) });
const common = { apiKey: "none", maxRetries: 0, maxTokens: 7000 };
const clients = {
  messages: (url) => new ChatAnthropic({ ...common, model: "claude-sonnet-4-5", anthropicApiUrl: url }),
  completions: (baseURL) => new ChatOpenAI({ ...common, model: "gpt-4o", configuration: { baseURL } }),
  responses: (baseURL) =>
    new ChatOpenAI({ ...common, model: "gpt-5", useResponsesApi: true, configuration: { baseURL } }),
};

for (const apis of [
  ["messages", "completions"],
  ["messages", "responses"],
  ["responses", "messages"],
]) {
  test(`stubs, a lower output limit and a fallback from ${apis.join(" to ")} reach the wire intact`, async (t) => {
    const sent = [];
    const url = await serveModels(t, (body, path) => {
      const api = path.split("/").at(-1);
      if (api === apis[0] && sent.length === STEPS / 2) return { status: 503, message: "Overloaded" };
      const step = sent.push({ api, body });
      return step < STEPS ? { calls: { name: "save", input: { text: filler(900, step) } } } : { says: "Done." };
    });
    const models = apis.map((api) => ({ model: clients[api](url), contextWindow: 10_000 }));
    const middleware = [await contextfold({ models, summarize: false })];
    const content = [
      { type: "text", text: "Save it." },
      { type: "image_url", image_url: { url: `data:image/png;base64,${png(200, 200)}` } },
    ];
    const agent = createAgent({ model: models[0].model, tools: [save], middleware });
    const { messages } = await agent.invoke({ messages: [new HumanMessage({ content })] }, { recursionLimit: 100 });
    assert.equal(messages.at(-1).text, "Done.");

    for (const { api, body } of sent) {
      const dialect = DIALECTS[api];
      dialect.validate(body, body[dialect.list]);
      assert.ok(sizeOf(dialect, body) + dialect.outputLimit(body) <= 10_000);
      assert.deepEqual(
        body.tools.map((each) => each.name ?? each.function.name),
        ["save", "restore_tool_result"],
      );
    }
    const wire = (index) => JSON.stringify(sent[index].body);
    assert.ok(
      sent.some((_, index) => /_archived.*"(signed|sealed)"/.test(wire(index))),
      "a call is stubbed",
    );
    assert.doesNotMatch(wire(STEPS / 2), /signed|sealed|rs_\d/);
  });
}

test("Claude's thinking budget follows a lower output limit, in steps and in summaries", async (t) => {
  const sent = [];
  const url = await serveModels(t, (body) => {
    const step = sent.push(body);
    if (/Write the summary/.test(JSON.stringify(body.messages.at(-1)))) return { says: SUMMARY };
    return step < STEPS ? { calls: { name: "save", input: { text: filler(900, step) } } } : { says: "Done." };
  });
  const thinking = { type: "enabled", budget_tokens: 6000 };
  const model = new ChatAnthropic({ ...common, model: "claude-sonnet-4-5", anthropicApiUrl: url, thinking });
  const middleware = [await contextfold({ models: [{ model, contextWindow: 10_000 }] })];
  await createAgent({ model, tools: [save], middleware }).invoke({ messages: "Save it." }, { recursionLimit: 100 });

  assert.deepEqual(sent[0].thinking, thinking);
  assert.ok(sent.some(({ max_tokens }) => max_tokens < thinking.budget_tokens));
  for (const { max_tokens, thinking } of sent)
    assert.ok(thinking.type === "disabled" || thinking.budget_tokens < max_tokens);
});
