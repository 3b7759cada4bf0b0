// A scripted server that cuts prompts as Ollama does. tests/live has the real one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { sizeOf } from "../support/auditor.js";
import { openaiChat } from "../support/dialects/index.js";
import { filler, random } from "../support/text.js";

/** Drops the oldest messages, one at a time, until the rest fit. */
const cutting = (window) => (request) => {
  const messages = [...request.messages];
  while (sizeOf(openaiChat, { messages }) > window && messages.length > 2) messages.splice(1, 1);
  const usage = { prompt_tokens: Math.min(sizeOf(openaiChat, { messages }), window) };
  return { ...openaiChat.response("Noted."), usage, wasCut: sizeOf(openaiChat, request) > window };
};

/** Talks until three times `length` tokens have been said, in turns of up to `longest` words. */
async function converse({ window, length = window, longest, seed }) {
  const next = random(seed * 104_729);
  const models = [{ id: "llama3.2:3b", call: cutting(window) }];
  const context = await createContext({ format: "openai-chat", models, summarize: false });
  const messages = [{ role: "system", content: "You take notes." }];
  for (let said = 0; said < 3 * length; ) {
    const words = Math.ceil(next() ** 2 * longest);
    said += words;
    messages.push(...openaiChat.user(filler(words, said)));
    const { response } = await context.send({ messages, max_tokens: 100 });
    assert.ok(!response.wasCut, `seed ${seed}, turns of up to ${longest} words, after ${said}`);
    messages.push({ role: "assistant", content: "Noted." });
  }
  return context.explain().contextWindow;
}

const cases = [60, 400, 1500].flatMap((longest) => [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => ({ longest, seed })));

test("no reply comes from a cut prompt, even when one short message was all that went", async () => {
  for (const each of cases) {
    const learned = await converse({ window: 4096, length: each.longest > 60 ? 4096 : 1500, ...each });
    assert.ok(learned >= 4096, `${learned} learned with seed ${each.seed}`);
  }
});

test("a server with room is never taken for a small one", async () => {
  for (const each of cases.filter(({ longest }) => longest > 60)) {
    assert.equal(await converse({ window: 65_536, length: 4096, ...each }), 32_000);
  }
});
