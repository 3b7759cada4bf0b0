import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { createContext } from "contextfold";
import { Auditor, deepFreeze, textOf, turnEnds } from "../support/auditor.js";
import { listData, needsData, readData } from "../support/data.js";
import { dialectOf } from "../support/dialects/index.js";
import { SUMMARY } from "../support/scenario.js";

function load(path) {
  const { format, messages, tools, usage } = deepFreeze(JSON.parse(readData(path)));
  const dialect = dialectOf(format);
  const turns = turnEnds(dialect, messages).map((end) => ({
    max_tokens: 1024,
    tools,
    messages: messages.slice(0, end),
  }));
  return { dialect, messages, turns, model: usage?.[0].model ?? dialect.model };
}

const transcripts = listData("transcripts", ".json");

for (const path of transcripts) {
  test(`${basename(path)} keeps the guarantees at every turn`, async () => {
    const { dialect, turns, model } = load(path);
    for (const contextWindow of [8000, 32_000, 200_000]) {
      for (const summarizes of [false, true]) {
        const auditor = new Auditor(dialect, contextWindow);
        const summaryRequests = [];
        const summarize = summarizes && ((request) => summaryRequests.push(request) && SUMMARY);
        const context = await createContext({
          format: dialect.format,
          models: [{ id: model, contextWindow }],
          summarize,
        });
        for (const body of turns) {
          const prepared = await context.prepare(body).catch((error) => auditor.checkRefusal(error, body));
          if (prepared) await auditor.check(context, body, prepared);
          for (const request of summaryRequests.splice(0)) auditor.checkSendable(request, body);
        }
        context.dispose();
      }
    }
  });
}

test("a path that the agent returns to is still in the request, with no summariser at 32K", needsData, async (t) => {
  let [returns, visible] = [0, 0];
  for (const { dialect, messages, turns, model } of transcripts.map(load)) {
    const context = await createContext({ format: dialect.format, models: [{ id: model, contextWindow: 32_000 }] });
    for (const body of turns) {
      const { request } = await context.prepare(body);
      const calls = dialect
        .pieces(messages[body.messages.length] ?? { content: [] })
        .filter(({ text }) => text?.startsWith("{"));
      const paths = calls.flatMap(({ text }) =>
        [...text.matchAll(/"(?:file_)?path": ?"([^"\\]+)"/g)].map((match) => match[1]),
      );
      const earlier = paths.length > 0 ? textOf(dialect, body) : "";
      for (const path of paths.filter((each) => earlier.includes(each))) {
        returns++;
        if (textOf(dialect, request).includes(path)) visible++;
      }
    }
  }
  t.diagnostic(`${visible} of ${returns} paths (${((100 * visible) / returns).toFixed(1)}%)`);
  assert.ok(returns > 500 && visible / returns >= 0.98);
});
