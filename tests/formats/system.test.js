import assert from "node:assert/strict";
import { test } from "node:test";
import { createCatalog, createContext } from "contextfold";
import { aiSdk, anthropic, gemini, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { filler } from "../support/text.js";

const skills = Array.from({ length: 40 }, (_, n) => ({ name: `skill${n}`, description: filler(30, n), content: "x" }));
const models = [
  { id: "large", contextWindow: 128_000 },
  { id: "small", contextWindow: 4096 },
];

for (const dialect of [anthropic, openaiChat, openaiResponses, gemini, aiSdk]) {
  test(`${dialect.format}: a request that is fed back has one skills list, across windows and resumes`, async () => {
    const options = { format: dialect.format, models, catalog: await createCatalog({ skills }) };
    let request = dialect.body({ system: "You fix bugs.", messages: dialect.user("Go."), tools: [] });
    let state;
    const sent = [];
    for (const model of ["large", "large", "small", "large", "small"]) {
      const context = await createContext({ ...options, state });
      ({ request } = await context.prepare({ ...request, model }));
      state = JSON.parse(JSON.stringify(context.state()));
      sent.push(JSON.stringify(request));
    }
    assert.ok(sent[2].length < sent[0].length);
    assert.deepEqual([sent[1], sent[3], sent[4]], [sent[0], sent[0], sent[2]]);
  });
}
