import assert from "node:assert/strict";
import { test } from "node:test";
import { startWorker } from "../support/worker.js";

test("D1 is described, guarded and queried in workerd", async (t) => {
  const ask = await startWorker(t, {
    name: "d1",
    entrypoint: "tests/disclosure/support/worker.js",
    bindings: { DB: { type: "d1", database_id: "test" } },
  });
  const [tables, refusal, rows] = await ask();
  assert.equal(tables, "a (1 column)\n  id INTEGER NOT NULL PRIMARY KEY\nb (1 column)\n  a_id NULL REFERENCES a.id");
  assert.match(refusal, /read-only/);
  assert.equal(rows, '1 row. Columns: ["id"]\n[7]');
});
