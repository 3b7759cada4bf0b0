// What the AI SDK's own provider packages put on the wire.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";
import { contextfold } from "contextfold/ai-sdk";
import { sizeOf } from "../support/auditor.js";
import { anthropic } from "../support/dialects/index.js";
import { serveModels } from "../support/providers.js";
import { SUMMARY } from "../support/scenario.js";
import { chat } from "./script.js";

globalThis.AI_SDK_LOG_WARNINGS = false;

async function serve(t, { isClaudeDown = false } = {}) {
  const sent = [];
  const baseURL = await serveModels(t, (body, path) => {
    if (isClaudeDown && path.endsWith("messages")) return { status: 529, message: "Overloaded" };
    sent.push(body);
    return { says: SUMMARY };
  });
  const settings = { apiKey: "none", baseURL };
  return { sent, claude: createAnthropic(settings)("claude-sonnet-4-5"), openai: createOpenAI(settings) };
}

const thinking = (budgetTokens) => ({ anthropic: { thinking: { type: "enabled", budgetTokens } } });

test("Claude's output limit fits the window, with the provider's default and with thinking added to it", async (t) => {
  const { sent, claude } = await serve(t);
  for (const known of [{}, { maxOutputTokens: 8000 }])
    for (const maxOutputTokens of [undefined, 16_000, 31_000])
      for (const providerOptions of [undefined, thinking(), thinking(16_000)]) {
        const { model } = await contextfold({ models: [{ model: claude, contextWindow: 32_000, ...known }] });
        for (const length of [21, 61])
          await generateText({ model, messages: chat(length), maxOutputTokens, providerOptions });
      }
  assert.ok(sent.some(({ messages }) => /Write the summary/.test(JSON.stringify(messages.at(-1)))));
  for (const body of sent) {
    assert.ok(sizeOf(anthropic, body) + body.max_tokens <= 32_000);
    assert.ok((body.thinking?.budget_tokens ?? 0) < body.max_tokens);
  }
});

test("limits that fit are left alone, and Claude's thinking is not added to another vendor's", async (t) => {
  const { sent, claude, openai } = await serve(t);
  for (const entry of [claude, { model: openai.chat("gpt-4o"), contextWindow: 8000 }]) {
    const { model } = await contextfold({ models: [entry] });
    await generateText({ model, prompt: "Hi", maxOutputTokens: 1000, providerOptions: thinking(16_000) });
  }
  assert.deepEqual(
    sent.map((body) => [body.max_tokens, body.thinking?.budget_tokens]),
    [
      [17_000, 16_000],
      [1000, undefined],
    ],
  );
});

test("a fallback gets none of the first vendor's own tool calls, which stay in the archive", async (t) => {
  const { sent, claude, openai } = await serve(t, { isClaudeDown: true });
  const link = (toolCallId) => ({ toolCallId, toolName: "web_search" });
  const search = (id) => [
    { type: "tool-call", ...link(id), input: { query: "figs" }, providerExecuted: true },
    { type: "tool-result", ...link(id), output: { type: "json", value: [] } },
  ];
  const messages = [
    { role: "user", content: "Search." },
    { role: "assistant", content: search("srvtoolu_1") },
    { role: "assistant", content: [...search("srvtoolu_2"), { type: "text", text: "Nothing found." }] },
    { role: "user", content: "Go on." },
  ];
  const { model, context } = await contextfold({ models: [claude, openai.chat("gpt-4o")] });
  await generateText({ model, messages, providerOptions: { contextfold: { conversation: "c" } } });
  assert.deepEqual(
    sent[0].messages.map(({ content }) => content),
    ["Search.", "Nothing found.", "Go on."],
  );
  assert.doesNotMatch(JSON.stringify(sent), /srvtoolu/);
  const { archived, restore } = await context("c");
  assert.match(await restore(archived()[0].id), /figs/);
});
