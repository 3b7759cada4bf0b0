// Every release must open what earlier ones stored. Add a fixture for each new version, and never change one.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { createCatalog, createContext } from "contextfold";

for (const name of readdirSync("tests/fixtures").filter((file) => file.startsWith("state-"))) {
  const { options, resources, state, store, body, request, originals } = JSON.parse(
    readFileSync(`tests/fixtures/${name}`, "utf8"),
  );
  const resume = async () => {
    const catalog = await createCatalog({
      ...resources,
      tools: resources.tools.map((tool) => ({ ...tool, execute() {} })),
    });
    return createContext({ ...options, catalog, env: {}, state, store: new Map(Object.entries(store)) });
  };

  test(`${name}: every archived text is read back whole`, async () => {
    const context = await resume();
    const restored = await Promise.all(context.archived().map(async ({ id }) => [id, await context.restore(id)]));
    assert.deepEqual(Object.fromEntries(restored), originals);
  });

  test(`${name}: the conversation goes on with the same messages and tools, and no new compaction`, async () => {
    const context = await resume();
    const prepared = await context.prepare(body);
    const names = ({ tools }) => tools.map((tool) => tool.name);
    assert.deepEqual(
      [prepared.request.messages, names(prepared.request), prepared.compaction],
      [request.messages, names(request), undefined],
    );
    assert.equal(context.explain().windowSource, "learned");
  });

  test(`${name}: its working state survives the next compaction`, async () => {
    const { request } = await (await resume()).prepare(body, { force: true });
    for (const kept of ["Never touch prod.", "Tests pass", "Write the fix", "scripted summary", "Tag the release"]) {
      assert.ok(JSON.stringify(request.messages).includes(kept), kept);
    }
  });
}
