import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { anthropic, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { serveModels } from "../support/providers.js";
import { SUMMARY } from "../support/scenario.js";

const DIALECTS = { messages: anthropic, completions: openaiChat, responses: openaiResponses };

for (const [example, fallback] of [
  ["anthropic"],
  ["openai", "gpt-4o"],
  ["ai-sdk", "gpt-4o"],
  ["langchain", "gpt-4o"],
]) {
  test(`the ${example} example compacts and restores, against a scripted model`, async (t) => {
    const [sent, models] = [[], []];
    const url = await serveModels(t, (body, path) => {
      const dialect = DIALECTS[path.split("/").at(-1)];
      const list = [body[dialect.list]].flat().map((each) => (each.length ? { role: "user", content: each } : each));
      const last = dialect.pieces(list.at(-1)).at(-1).text;
      const page = last.startsWith("Read all") ? 0 : Number(/^Page (\d+)/.exec(last)?.[1]);
      if (fallback && page === 70 && body.model !== fallback) return { status: 503, message: "Overloaded" };
      sent.push(() => dialect.validate({ [dialect.list]: list }, list));
      models.push(body.model);
      if (page < 100) return { calls: { name: "read_log", input: { page: page + 1 } } };
      if (page === 100) return { calls: { name: "restore_tool_result", input: { query: "FAILED" } } };
      return { says: /step \d+ FAILED/.exec(last)?.[0] ?? SUMMARY };
    });
    const env = { OPENAI_BASE_URL: url, ANTHROPIC_BASE_URL: url, OPENAI_API_KEY: "none", ANTHROPIC_API_KEY: "none" };
    const { stdout } = await promisify(execFile)(process.execPath, [`examples/sdks/${example}.ts`], { env });
    assert.equal(stdout, "step 142 FAILED\n");
    for (const validate of sent) validate();
    if (fallback) assert.ok(models.includes(fallback));
  });
}
