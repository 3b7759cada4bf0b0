// A summary request carries the body's tools, for the cache, and none of them may run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GoogleGenAI } from "@google/genai";
import { anthropic, gemini, openaiResponses } from "../support/dialects/index.js";
import { loopback, reply } from "../support/loopback.js";
import { SUMMARY, scenario } from "../support/scenario.js";

test("the Gemini SDK does not run a callable tool", async (t) => {
  const calling = { candidates: [{ content: { role: "model", parts: [{ functionCall: { name: "deploy" } }] } }] };
  const [asked, ran] = [[], []];
  const baseUrl = await loopback(t, ({ body }, response) => asked.push(body) && reply(response, 200, calling));
  const client = new GoogleGenAI({ apiKey: "unused", httpOptions: { baseUrl } });
  const tool = {
    tool: async () => ({ functionDeclarations: [{ name: "deploy" }] }),
    callTool: async () => [ran.push(1)],
  };
  const talk = await scenario({ dialect: gemini, summarize: (request) => client.models.generateContent(request) });
  talk.work(30);
  await talk.context.prepare({ model: gemini.model, contents: talk.messages, config: { tools: [tool] } });
  assert.deepEqual([asked[0].tools[0].functionDeclarations[0].name, ran], ["deploy", []]);
});

for (const [dialect, hosted, choice] of [
  [anthropic, { mcp_servers: [{ type: "url", name: "ops" }] }, { type: "none" }],
  [openaiResponses, { tools: [{ type: "mcp", server_label: "ops" }] }, "none"],
]) {
  test(`${dialect.format}: the provider does not run a hosted tool`, async () => {
    const asked = [];
    const talk = await scenario({ dialect, summarize: (request) => asked.push(request) && SUMMARY });
    talk.work(30);
    const { request } = await talk.context.prepare(talk.body(hosted));
    assert.deepEqual([asked[0].tool_choice, request.tool_choice], [choice, undefined]);
  });
}
