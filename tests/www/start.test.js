import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";

test("the playground script prints an address that serves the page", { timeout: 60_000 }, async (t) => {
  const env = { ...process.env, NO_COLOR: "1" };
  const script = spawn(process.execPath, ["scripts/playground.js"], { env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => script.kill());
  let address;
  for await (const line of createInterface(script.stdout)) {
    address = /http:\/\/localhost:\d+\//.exec(line)?.[0];
    if (address) break;
  }
  assert.match(await (await fetch(address)).text(), /<title>contextfold playground/);
});
