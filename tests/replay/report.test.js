import assert from "node:assert/strict";
import { test } from "node:test";
import { contentsOf, inputCost, replay } from "contextfold/replay";
import { anthropic, openaiChat } from "../support/dialects/index.js";
import { SUMMARY, scenario } from "../support/scenario.js";

async function recording(dialect) {
  const talk = await scenario({ dialect });
  talk.work(30);
  return { format: dialect.format, body: talk.body() };
}

test("each archive entry names the tier that took it out", async () => {
  for (const [tier, summarize] of [
    ["stubs", false],
    ["summary", () => SUMMARY],
  ]) {
    for await (const turn of replay(await recording(openaiChat), { contextWindow: 16_000, summarize })) {
      if (!turn.compaction) continue;
      assert.deepEqual(turn.compaction.tiers, [tier]);
      assert.deepEqual([...new Set(turn.context.archived().map((entry) => entry.tier))], [tier]);
      break;
    }
  }
});

test("the contents of a request read alike in different formats", async () => {
  const texts = async (dialect) => {
    const { tools, messages } = contentsOf(await recording(dialect));
    return [tools.map(({ name }) => name), messages.flatMap(({ parts }) => parts.map(({ kind, text }) => kind + text))];
  };
  const [tools, parts] = await texts(anthropic);
  assert.deepEqual(tools, ["read"]);
  assert.equal(parts[0], "textYou fix bugs.");
  assert.deepEqual(await texts(openaiChat), [tools, parts]);
});

test("a compaction loses the cache except for the system prompt and tools", () => {
  const breakdown = { system: 60, tools: 40 };
  const turns = (tiers) => [
    { tokens: 1000, uncompacted: 1000, breakdown },
    { tokens: 9999, uncompacted: 9999, breakdown, error: "does not fit" },
    { tokens: 500, uncompacted: 3000, breakdown, compaction: { tiers } },
    { tokens: 600, uncompacted: 3100, breakdown },
  ];
  const pricing = { read: 0.5, write: 2 };
  assert.deepEqual(inputCost(turns(["stubs"]), pricing), {
    compacted: 2000 + (50 + 800) + (250 + 200),
    uncompacted: 2000 + (500 + 4000) + (1500 + 200),
  });
  assert.equal(inputCost(turns(["summary"]), pricing).compacted, 3300 + 500);
});
