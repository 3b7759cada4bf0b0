import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { folderStore } from "contextfold/stores/folder";
import { temporaryFolder } from "../support/folder.js";
import { SUMMARY, scenario } from "../support/scenario.js";
import { filler } from "../support/text.js";

/** A conversation that has archived a result holding `secret`. */
async function archiving(secret, options) {
  const run = await scenario(options);
  run.call("read", { path: "vault" }, `${secret} ${filler(400)}`);
  run.work(30);
  await run.prepare();
  return run;
}

test("conversations that share a store cannot read each other's entries", async (t) => {
  const store = folderStore(temporaryFolder(t));
  const [mine, theirs] = await Promise.all(["apricot", "blueberry"].map((secret) => archiving(secret, { store })));
  assert.match((await theirs.restore({ query: "blueberry" })).text, /blueberry #1/);
  assert.doesNotMatch((await mine.restore({ query: "blueberry" })).text, /blueberry #1/);
  for (const id of [...theirs.context.archived().map((entry) => entry.id), ...(await store.keys(""))]) {
    assert.ok((await mine.restore({ id })).isError);
    await assert.rejects(mine.context.restore(id), { code: "not_found" });
  }
});

test("deleting an archive takes all of it, a branch's entries too, and nothing of another's", async () => {
  const store = new Map();
  await archiving("apricot", { store });
  const theirs = new Map(store);
  const run = await archiving("blueberry", { store, summarize: () => SUMMARY });
  const branch = await createContext({ ...run.settings, state: run.context.state() });
  run.work(30);
  await branch.prepare(run.body());
  await run.context.deleteArchive();
  assert.deepEqual(store, theirs);
  assert.deepEqual(run.context.archived(), []);
  assert.doesNotMatch(JSON.stringify(run.context.state()), /blueberry|vault|scripted summary/);
});

test("a conversation can go on after its archive is deleted, and loses nothing", async () => {
  const run = await archiving("apricot");
  run.context.pin("Answer in French.");
  await run.context.deleteArchive();
  assert.equal(run.context.state().texts, undefined);
  assert.match(await run.text(), /Answer in French/);
  assert.match((await run.restore({ query: "apricot" })).text, /apricot #1/);
});

test("a deletion that fails can be run again, and a store without delete is named", async () => {
  const texts = new Map();
  const store = { get: (key) => texts.get(key), set: (key, text) => texts.set(key, text) };
  const { context } = await archiving("apricot", { store });
  await assert.rejects(context.deleteArchive(), { code: "invalid_option", field: "options.store" });
  let left = 3;
  store.delete = (key) => (left-- === 0 ? Promise.reject(new Error("offline")) : texts.delete(key));
  await assert.rejects(context.deleteArchive(), { code: "store_failed", message: /offline/ });
  await context.deleteArchive();
  assert.equal(texts.size, 0);
});
