import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { count } from "../support/auditor.js";
import { scenario } from "../support/scenario.js";
import { filler, STYLES } from "../support/text.js";

async function archiving(text, options) {
  const talk = await scenario(options);
  talk.call("read", {}, text);
  talk.work(22);
  await talk.prepare();
  return { ...talk, id: talk.context.archived()[0].id };
}

for (const style of STYLES) {
  test(`bounded pages of ${style} text add up to the whole entry`, async () => {
    const original = filler(20_000, 3, style);
    const { id, restore } = await archiving(original);
    let [whole, next] = ["", { id }];
    while (next) {
      const { text } = await restore(next);
      assert.ok(count(text) < 2500 && text.isWellFormed());
      const [, page, more] = /^\[.*?\]\n(.*?)(?:\n\[Continue with (\{[^\n]*\})\])?$/s.exec(text);
      [whole, next] = [whole + page, more && JSON.parse(more)];
    }
    assert.equal(whole, original);
  });
}

test("search finds a phrase, other word forms, an identifier and Korean, deep inside an entry", async () => {
  const needles = ["The Gateway listens on port 8443", "ERR_CONN_4471", "데이터베이스비밀번호는비밀입니다"];
  const { id, restore } = await archiving(
    needles.map((needle, index) => `${filler(30_000, index)} ${needle}`).join("\n"),
  );
  for (const [query, needle] of [
    ["gateway listens", 0],
    ["which ports gateways", 0],
    ["err_conn_4471", 1],
    ["비밀번호를", 2],
  ]) {
    for (const scope of [{}, { id }]) {
      const [, best] = (await restore({ query, ...scope })).text.split("\n");
      assert.ok(best.includes(id) && best.includes(needles[needle]), query);
      const offset = Number(/offset (\d+)/.exec(best)[1]);
      assert.ok((await restore({ id, offset })).text.includes(needles[needle]));
    }
  }
  assert.match((await restore({ query: "zebra" })).text, /^Nothing archived matches/);
});

test("a hit shows the rare word of a long query", async () => {
  const common = "build server runner failed because config value missing from module cache index order status report ";
  const talk = await scenario();
  for (let step = 0; step < 50; step++) talk.call("read", {}, `${step} ${common.repeat(20)}${step === 3 ? "ZX9" : ""}`);
  await talk.prepare();
  assert.match((await talk.restore({ query: `${common}and so on, with ZX9` })).text.split("\n")[1], /ZX9/);
});

test("a search says when the store has lost its texts", async () => {
  const store = new Map();
  const { restore } = await archiving(filler(2000), { store });
  store.clear();
  const { text, isError } = await restore({ query: "anything" });
  assert.deepEqual([isError, /no longer in the store/.test(text)], [true, true]);
});

test("a wrong call is answered with how to correct it", async () => {
  const { id, restore, context } = await archiving(filler(500));
  for (const [input, advice] of [
    [{}, /Give `id`/],
    ["{not json", /Give `id`/],
    [{ id: 7 }, /`id` must be a string/],
    [{ id: "call_1" }, /No archive entry.*search/],
    [{ id, offset: -1 }, /whole number/],
    [{ id, offset: 1e6 }, /must be less/],
    [{ id, page: 2 }, /parameters are/],
  ]) {
    const result = await restore(input);
    assert.ok(result.isError);
    assert.match(result.text, advice);
  }
  assert.equal((await restore(JSON.stringify({ id, query: "", offset: null }))).isError, false);
  assert.equal((await context.callTool({ name: "nothing", input: {} })).isError, true);
  await assert.rejects(context.restore("r1"), { code: "not_found" });
});

test("half a surrogate pair is archived and restored as it was", async () => {
  const text = `${filler(500)}\ud83d`;
  const { id, context } = await archiving(text);
  assert.equal(await context.restore(id), text);
});

test("a state saved without a store carries the archive, and can move it into one", async () => {
  const { id, context, settings } = await archiving(filler(500));
  const [state, store] = [JSON.parse(JSON.stringify(context.state())), new Map()];
  for (const more of [{}, { store }]) {
    const resumed = await createContext({ ...settings, state, ...more });
    assert.equal(await resumed.restore(id), filler(500));
    assert.equal("texts" in resumed.state(), !more.store);
  }
});

test("conversations that share a store cannot read each other's entries", async () => {
  const store = new Map();
  const [first, second] = [await archiving(filler(500), { store }), await archiving(filler(500), { store })];
  assert.equal((await second.restore({ id: first.id })).isError, true);
  await assert.rejects(second.context.restore(first.id), { code: "not_found" });
});

test("two branches of one saved state do not overwrite each other's entries", async () => {
  const { context, settings } = await scenario({ store: new Map() });
  const how = { store: settings.store, state: context.state() };
  const branches = [await archiving(filler(500, 1), how), await archiving(filler(500, 2), how)];
  for (const [index, { id, context }] of branches.entries())
    assert.equal(await context.restore(id), filler(500, index + 1));
});

test("an image that the store has lost, or gives as bytes, is not said to be attached", async () => {
  const texts = new Map();
  const store = { get: (key) => texts.get(key), set: (key, text) => texts.set(key, text) };
  const talk = await scenario({ store });
  talk.say("Look.");
  talk.messages.push({
    role: "user",
    content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }],
  });
  talk.work(30);
  talk.say("Go on.");
  await talk.prepare();
  const { id } = talk.context.archived().find(({ kind }) => kind === "media");
  store.get = (key) => Buffer.from(texts.get(key));
  for (const read of [() => talk.restore({ id }), () => talk.restore({ query: "the" }), () => talk.context.restore(id)])
    await assert.rejects(read, { code: "store_failed", message: /must return a string, but returned Buffer/ });
  store.get = () => undefined;
  assert.deepEqual(await talk.restore({ id }), { text: "That entry is no longer in the store.", isError: true });
});
