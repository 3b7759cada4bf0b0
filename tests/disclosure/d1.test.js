import assert from "node:assert/strict";
import { test } from "node:test";
import { unstable_startWorker } from "wrangler";

test("D1 is described, guarded and queried in workerd", async (t) => {
  const worker = await unstable_startWorker({
    name: "d1",
    entrypoint: "tests/disclosure/support/worker.js",
    compatibilityDate: "2026-01-01",
    bindings: { DB: { type: "d1", database_id: "test" } },
    dev: {
      server: { hostname: "127.0.0.1", port: 0 },
      inspector: false,
      logLevel: "error",
      watch: false,
      persist: false,
    },
  });
  t.after(() => worker.dispose());
  const [tables, refusal, rows] = await (await worker.fetch("http://localhost/")).json();
  assert.equal(tables, "a (1 column)\n  id INTEGER NOT NULL PRIMARY KEY\nb (1 column)\n  a_id NULL REFERENCES a.id");
  assert.match(refusal, /read-only/);
  assert.equal(rows, '1 row. Columns: ["id"]\n[7]');
});
