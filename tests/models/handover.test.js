// Each provider gets its own reasoning back, nobody else's, and calls that it accepts. The models are scripted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { aiSdk, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { scenario } from "../support/scenario.js";

test("a model keeps its reasoning through a fallback that failed too", async () => {
  let outages = 0;
  const call = (request) => {
    if (outages-- > 0) throw { status: 503, message: "Overloaded" };
    return { ...openaiChat.response("Done."), request };
  };
  const models = ["deepseek-chat", "gpt-4o"].map((id) => ({ id, call }));
  const talk = await scenario({ models, retry: { baseDelayMs: 1 } });
  await talk.context.send(talk.body());
  talk.work(2, 20, { thinking: "My thoughts" });
  outages = 2;
  const { model, request } = await talk.context.send(talk.body());
  assert.deepEqual([model, request.messages.slice(1)], ["deepseek-chat", talk.messages]);
});

/** Grok has taken two steps, and GPT-5 has taken over. */
async function handedOver() {
  const models = ["grok-4", "gpt-5"].map((id) => ({ id }));
  const talk = await scenario({ dialect: openaiResponses, models });
  const input = async (model) => {
    const { request } = await talk.context.prepare(talk.body({ model }));
    openaiResponses.validate(request, request.input);
    return request.input;
  };
  await input("grok-4");
  talk.work(2, 20, { thinking: "From Grok" });
  await input("gpt-5");
  return { talk, input };
}

for (const [change, apply] of Object.entries({
  "an edit to an old message": ({ messages }) => messages.splice(0, 1, { role: "user", content: "Edited." }),
  "an edit to the message that holds it": ({ messages }) => Object.assign(messages[2], { arguments: "{}" }),
  "a trimmed history": ({ messages }) => messages.splice(1, 3),
  "a deleted archive": ({ context }) => context.deleteArchive(),
})) {
  test(`another vendor's reasoning stays out after ${change}`, async () => {
    const { talk, input } = await handedOver();
    talk.work(1, 20, { thinking: "From GPT" });
    await apply(talk);
    const thoughts = JSON.stringify(await input("gpt-5")).match(/From \w+/g);
    assert.deepEqual(thoughts, ["From GPT"]);
  });
}

test("each vendor sees only its own reasoning, however often they take turns", async () => {
  const { talk, input } = await handedOver();
  talk.work(1, 20, { thinking: "From GPT" });
  assert.deepEqual(JSON.stringify(await input("grok-4")).match(/From \w+/g), ["From Grok", "From Grok"]);
  assert.deepEqual(JSON.stringify(await input("gpt-5")).match(/From \w+/g), ["From GPT"]);
});

test("a regenerated step keeps the link to its own reasoning", async () => {
  const { talk, input } = await handedOver();
  talk.messages.splice(-3);
  talk.work(1, 20, { thinking: "From GPT" });
  assert.deepEqual((await input("gpt-5")).slice(-3), talk.messages.slice(-3));
});

for (const dialect of [openaiChat, aiSdk]) {
  test(`${dialect.format}: Mistral gets another vendor's calls under ids that it accepts, the same each turn`, async () => {
    const talk = await scenario({ dialect, models: ["gpt-4o", "mistral-large-latest"].map((id) => ({ id })) });
    const messages = async (model) => (await talk.context.prepare(talk.body({ model }))).request.messages;
    talk.work(3, 20);
    await messages("gpt-4o");
    const first = await messages("mistral-large-latest");
    const ids = JSON.stringify(first).match(/(?<=(id|Id)":")[^"]*/g);
    assert.deepEqual([ids.length, new Set(ids).size], [6, 3]);
    for (const id of ids) assert.match(id, /^[a-z0-9]{9}$/);
    dialect.validate({ messages: first }, first);
    talk.say("Go on.");
    assert.deepEqual((await messages("mistral-large-latest")).slice(0, first.length), first);
    // A branch puts the hand-over between a call and its result.
    talk.messages.splice(5, Number.POSITIVE_INFINITY, ...dialect.user("Wait."));
    talk.work(1, 20);
    const branched = await messages("mistral-large-latest");
    dialect.validate({ messages: branched }, branched);
    assert.match(JSON.stringify(await messages("gpt-4o")), /"call_1"/);
  });
}
