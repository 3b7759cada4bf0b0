import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, serve } from "../support/browser.js";
import { isSound } from "./scenario.js";

test("a plain module page compacts and restores in Chromium", async (t) => {
  const page = await (await launch(t)).newPage();
  await page.goto(await serve(t, process.cwd()));
  const report = await page.evaluate(async () => {
    const { compactAndRestore } = await import("/tests/runtimes/scenario.js");
    return compactAndRestore(await import("/pkg/index.js"));
  });
  assert.ok(isSound(report), JSON.stringify(report));
});
