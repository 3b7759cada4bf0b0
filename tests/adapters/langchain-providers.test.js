// What LangChain's own provider packages make of the messages that the middleware has rewritten.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { contextfold } from "contextfold/langchain";
import { AIMessage, createAgent, HumanMessage, providerStrategy, ToolMessage, tool, toolStrategy } from "langchain";
import { z } from "zod";
import { count, sizeOf } from "../support/auditor.js";
import { anthropic, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { serveModels } from "../support/providers.js";
import { SUMMARY } from "../support/scenario.js";
import { filler, png } from "../support/text.js";
import { chat } from "./script.js";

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

/** The first request that an agent sends for `messages`, in a window of 8,000. */
async function firstRequest(t, apis, messages, settings) {
  const sent = [];
  const url = await serveModels(t, (body, path) => {
    if (!path.endsWith(apis.at(-1))) return { status: 503, message: "Overloaded" };
    sent.push(JSON.stringify(body));
    return { says: "{}" };
  });
  const models = apis.map((api) => ({ model: clients[api](url), contextWindow: 8000 }));
  const middleware = [await contextfold({ models, summarize: false })];
  await createAgent({ model: models[0].model, middleware, ...settings }).invoke({ messages });
  return sent[0];
}

test("a response format counts, however it is given", async (t) => {
  const schema = z.object({ answer: z.string().describe(filler(5000)).optional() });
  const json = z.toJSONSchema(schema);
  for (const responseFormat of [schema, json, [schema], providerStrategy(schema), toolStrategy(schema)])
    assert.ok(count(await firstRequest(t, ["completions"], chat(11), { responseFormat })) < 8000);
});

test("a call that could not be parsed counts, wherever the provider keeps it", async (t) => {
  const [id, name, text] = ["call_1", "save", `{"text":"${filler(10_000)}`];
  const replies = {
    completions: { additional_kwargs: { tool_calls: [{ id, type: "function", function: { name, arguments: text } }] } },
    responses: { response_metadata: { output: [{ type: "function_call", call_id: id, name, arguments: text }] } },
    messages: { content: [{ type: "tool_use", id, name, input: { text } }] },
  };
  for (const [api, reply] of Object.entries(replies)) {
    const answer = new ToolMessage({ tool_call_id: id, content: "That is not JSON." });
    const request = await firstRequest(t, [api], [...chat(1), new AIMessage({ content: "", ...reply }), answer]);
    assert.ok(count(request) < 8000);
    assert.equal(request.match(/"call_1"/g).length, 2, "the call still has its answer");
    DIALECTS[api].validate(JSON.parse(request), JSON.parse(request)[DIALECTS[api].list]);
  }
});

test("a fallback gets none of the first vendor's own tool calls", async (t) => {
  const content = [
    { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: { query: "figs" } },
    { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [] },
    { type: "text", text: "Nothing found." },
  ];
  const messages = [...chat(1), new AIMessage({ content }), ...chat(1, 1)];
  assert.match(await firstRequest(t, ["messages"], messages), /srvtoolu_1.*srvtoolu_1.*Nothing found/);
  assert.doesNotMatch(await firstRequest(t, ["messages", "completions"], messages), /srvtoolu/);
});

test("a model's own output limit is never raised to the most that it can write", async (t) => {
  const url = await serveModels(t, ({ max_tokens }) => ({ says: String(max_tokens) }));
  const model = clients.messages(url);
  const middleware = [await contextfold({ models: [{ model, maxOutputTokens: 20_000 }] })];
  const { messages } = await createAgent({ model, middleware }).invoke({ messages: "Hi" });
  assert.equal(messages.at(-1).text, String(common.maxTokens));
});
