import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { needsData, readData } from "../support/data.js";

const inspect = (input, ...args) =>
  spawnSync(process.execPath, ["pkg/cli.js", "inspect", ...args], { input, encoding: "utf8" });
const report = (input) => JSON.parse(inspect(input, "--json").stdout);

test("inspect reads a tool list in MCP's or a provider's spelling", () => {
  const [name, description, schema] = ["weather", "Gets the forecast", { type: "object", properties: { city: {} } }];
  const expected = report(JSON.stringify({ result: { tools: [{ name, description, inputSchema: schema }] } }));
  assert.deepEqual(
    expected.tools.map((tool) => tool.name),
    [name],
  );
  for (const tool of [
    { name, description, input_schema: schema },
    { type: "function", function: { name, description, parameters: schema } },
  ]) {
    assert.deepEqual(report(`\ufeff${JSON.stringify([tool])}\r\n`), expected);
  }
});

test("inspect shows an OpenAPI document's eager cost beside its progressive cost", needsData, () => {
  assert.match(
    inspect(readData("openapi/petstore.yaml")).stdout,
    /^19 actions.*Eager +[\d,]+.*Progressive +\d+.*saves [89]\d/s,
  );
});

test("inspect names the place at which an OpenAPI document is broken", () => {
  const { status, stderr } = inspect("openapi: 3.1.0\npaths: [\n");
  assert.deepEqual([status, /invalid YAML.*line \d/s.test(stderr)], [1, true]);
});
