import assert from "node:assert/strict";
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderStore } from "contextfold/stores/folder";
import { launch, serve } from "../support/browser.js";
import { temporaryFolder } from "../support/folder.js";
import { startWorker } from "../support/worker.js";
import { brokenRules } from "./contract.js";

test("a folder keeps any text whole, and leaves nothing behind or outside", async (t) => {
  const parent = temporaryFolder(t);
  assert.deepEqual(await brokenRules(() => folderStore(join(parent, "new/archive"))), []);
  assert.deepEqual(readdirSync(parent, { recursive: true }), ["new", join("new", "archive")]);
});

test("a folder's files are private, and a failed write leaves no draft", async (t) => {
  const folder = temporaryFolder(t);
  await folderStore(folder).set("a", "text");
  assert.equal(statSync(join(folder, "a.json")).mode & 0o077, 0);
  mkdirSync(join(folder, "b.json"));
  await assert.rejects(folderStore(folder).set("b", "text"));
  assert.deepEqual(readdirSync(folder), ["a.json", "b.json"]);
});

test("IndexedDB keeps any text whole, and works again after its database is deleted", async (t) => {
  const page = await (await launch(t)).newPage();
  await page.goto(await serve(t, process.cwd()));
  const report = await page.evaluate(async () => {
    const { brokenRules } = await import("/tests/stores/contract.js");
    const { indexedDBStore } = await import("/pkg/store-indexeddb.js");
    const [broken, store] = [await brokenRules(indexedDBStore), indexedDBStore()];
    await store.set("before", "1");
    await new Promise((resolve) => indexedDB.deleteDatabase("contextfold").addEventListener("success", resolve));
    await store.set("after", "2");
    return { broken, keys: await store.keys("") };
  });
  assert.deepEqual(report, { broken: [], keys: ["after"] });
});

test("Durable Object storage keeps any text whole, past the size of a row", async (t) => {
  const ask = await startWorker(t, { config: "tests/stores/wrangler.json" });
  assert.deepEqual(await ask(), []);
});

test("a folder keeps a key that is too long for a file's name", async (t) => {
  const store = folderStore(temporaryFolder(t));
  const keys = ["a".repeat(200), "a".repeat(201), `conversation-${"대화".repeat(60)}`];
  for (const key of keys) await store.set(key, key);
  for (const key of keys) assert.equal(await store.get(key), key);
  assert.deepEqual((await store.keys("")).sort(), keys);
  await store.delete(keys[2]);
  assert.deepEqual(await store.keys("conversation-"), []);
});
