import assert from "node:assert/strict";
import { test } from "node:test";
import { createCatalog } from "contextfold";
import { dialectOf, dialects, openaiChat } from "../support/dialects/index.js";
import { scenario } from "../support/scenario.js";
import { echo } from "./support/agent.js";

const names = Array.from({ length: 90 }, (_, index) => `job_${index}`);
const catalog = await createCatalog({ tools: names.map((name) => echo(name)) });

const FORCING = {
  anthropic: (name) => ({ tool_choice: { type: "tool", name } }),
  "openai-chat": (name) => ({ tool_choice: { type: "function", function: { name } } }),
  "openai-responses": (name) => ({ tool_choice: { type: "function", name } }),
  "ai-sdk": (toolName) => ({ toolChoice: { type: "tool", toolName } }),
  gemini: (name) => ({
    config: { toolConfig: { functionCallingConfig: { mode: "ANY", allowedFunctionNames: [name] } } },
  }),
};

for (const { format } of dialects) {
  test(`${format}: a tool that the tool choice names is sent, though selection left it out`, async () => {
    const loaded = [];
    const onEvent = (event) => loaded.push(...(event.tools ?? []));
    const talk = await scenario({ dialect: dialectOf(format), catalog, env: {}, onEvent });
    await talk.prepare();
    assert.ok(!loaded.includes("job_77"));
    await talk.context.prepare(talk.body(FORCING[format]("job_77")));
    assert.ok(loaded.includes("job_77"));
  });
}

test("the caller's tools and the loaded ones stay within OpenAI's 128", async () => {
  const talk = await scenario({ window: 128_000, catalog, env: {} });
  const body = openaiChat.body({
    messages: talk.messages,
    tools: Array.from({ length: 60 }, (_, index) => `own_${index}`),
  });
  await talk.context.prepare(body);
  const { text } = await talk.context.callTool({ name: "request_tools", input: { tool_names: names } });
  assert.match(text, /No room/);
  assert.equal((await talk.context.prepare(body)).request.tools.length, 128);
});
