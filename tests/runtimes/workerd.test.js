import assert from "node:assert/strict";
import { test } from "node:test";
import { unstable_startWorker } from "wrangler";
import { isSound } from "./scenario.js";

test("a Worker compacts and restores in workerd, in requests that overlap its start-up", async (t) => {
  const worker = await unstable_startWorker({
    name: "scenario",
    entrypoint: "tests/runtimes/worker.js",
    compatibilityDate: "2026-01-01",
    dev: {
      server: { hostname: "127.0.0.1", port: 0 },
      inspector: false,
      logLevel: "error",
      watch: false,
      persist: false,
    },
  });
  t.after(() => worker.dispose());
  const reports = await Promise.all([1, 2, 3].map(async () => (await worker.fetch("http://localhost/")).json()));
  assert.ok(reports.every(isSound), JSON.stringify(reports));
});
