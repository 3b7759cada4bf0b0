import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("the demo passes its window several times, then restores an early detail", () => {
  const output = execFileSync(process.execPath, ["examples/demo/main.js"], { encoding: "utf8" });
  const version = /rust-version = "(.*)"/.exec(readFileSync("Cargo.toml", "utf8"))[1];
  assert.ok(output.includes(`needs Rust ${version}. Survey complete.`));
  assert.match(output, /restore_tool_result/);
  assert.ok(Number(/([\d.]+) times the window/.exec(output)[1]) >= 3);
});
