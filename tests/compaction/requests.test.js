// Agents write in the user's role too, and the real request must outlive what they add.
import assert from "node:assert/strict";
import { test } from "node:test";
import { anthropic, dialects } from "../support/dialects/index.js";
import { SUMMARY, scenario } from "../support/scenario.js";
import { filler, png } from "../support/text.js";

// Too long for the digest to quote whole.
const task = `Port the parser. ${filler(400, 1)} Leave the tests alone.`;

async function outlives(talk, expected) {
  for (let round = 0; round < 3; round++) {
    talk.work(30);
    const { request, compaction } = await talk.prepare();
    assert.ok(compaction && JSON.stringify(request).includes(expected), `round ${round}`);
  }
}

for (const dialect of dialects) {
  const start = (options) => scenario({ dialect, summarize: () => SUMMARY, ...options });

  test(`${dialect.format}: a request outlives a reminder in its tool loop`, async () => {
    const talk = await start();
    talk.say(task);
    talk.work(2, 50, { interjection: "<reminder>The to-do list is empty.</reminder>" });
    await outlives(talk, JSON.stringify(task).slice(1, -1));
  });

  test(`${dialect.format}: the first task may follow a description of the environment`, async () => {
    const talk = await start();
    talk.messages.push(...dialect.user(task));
    talk.work(2);
    talk.say("Go on.");
    await outlives(talk, JSON.stringify(task).slice(1, -1));
  });
}

test("a small attachment with no text stays, and so do the words before it", async () => {
  const talk = await scenario({ dialect: anthropic });
  const source = { type: "base64", media_type: "image/png", data: png(300, 200) };
  talk.messages.push(
    { role: "assistant", content: "Show me." },
    { role: "user", content: [{ type: "image", source }] },
  );
  await outlives(talk, source.data);
  await outlives(talk, "Fix the failing build.");
});

test("a long paste beside a request is compacted like anything else", async () => {
  const talk = await scenario();
  talk.say(`PASTED ${filler(5000)} END OF PASTE`);
  talk.messages.push({ role: "user", content: "What is wrong with it?" });
  talk.work(30);
  assert.doesNotMatch(await talk.text(), /END OF PASTE/);
});

test("an attachment that the window cannot hold is archived", async () => {
  const talk = await scenario({ dialect: anthropic });
  const document = { type: "document", source: { type: "text", media_type: "text/plain", data: filler(30_000) } };
  talk.messages.push({ role: "assistant", content: "Send it." }, { role: "user", content: [document] });
  assert.match(await talk.text(), /archived as/);
});

test("a request that was taken back does not follow the note that says so", async () => {
  const talk = await scenario();
  talk.say("Delete every file.");
  talk.work(1, 20, { interjection: "STOP. Delete nothing." });
  talk.work(30);
  talk.work(1, 20, { interjection: "Go on." });
  const { messages } = (await talk.prepare()).request;
  const last = (words) => messages.findLastIndex(({ content }) => content?.includes(words));
  assert.ok(messages.findLastIndex(({ content }) => content === "Delete every file.") < last("STOP."));
});
