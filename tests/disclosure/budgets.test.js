// What real resources cost, in o200k_base tokens.
import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { surfaceCost } from "contextfold/replay";
import { listData, needsData, readData } from "../support/data.js";
import { agent, capturedServers, EAGER, echo, listing, tokens } from "./support/agent.js";
import { sqlite } from "./support/sqlite.js";

const costOf = async (resources, options, request) =>
  surfaceCost(await (await agent(resources, options)).view.prepare(request));

test("25 servers stand at 2,000 tokens, and a tool is discovered for a median of 300", needsData, async () => {
  const mcp = capturedServers();
  const model = await agent({ mcp });
  const surface = await model.view.prepare();
  const cost = await surfaceCost(surface);
  assert.ok(cost <= 2000, `${cost}`);
  const sizes = [];
  for (const { name: server, description, tools } of mcp) {
    assert.ok(surface.tools[0].description.includes(`- ${server}: ${description} (${tools.length} tool`));
    const overview = await model.ok("mcp", { subcommand: "discover", server });
    for (const { name: tool } of tools) {
      assert.ok(overview.includes(tool), tool);
      assert.equal(model.catalog.search(tool, 1)[0].name, tool);
      sizes.push(tokens(await model.ok("mcp", { subcommand: "discover", server, tool })));
    }
  }
  assert.ok(sizes.toSorted((a, b) => a - b)[sizes.length >> 1] <= 300);
  assert.deepEqual(model.events, []);
});

test("ten skills stand at 450 tokens", needsData, async () => {
  const size = await costOf({ skills: listData("skills", "SKILL.md").map((file) => readData(file)) });
  assert.ok(size <= 450, `${size}`);
});

test("a further connector, database or server adds at most 100 tokens", needsData, async () => {
  const tools = capturedServers().flatMap((server) => server.tools);
  for (let from = 0; from + 35 < tools.length; from += 35) {
    const names = [...new Set(tools.slice(from).map((tool) => tool.name.replace(/\W/g, "_")))];
    for (const [list, resource] of Object.entries({
      connectors: { actions: names.slice(0, 15).map((name) => ({ name, path: "/" })) },
      databases: sqlite(
        names
          .slice(0, 30)
          .map((name) => `CREATE TABLE "${name}" (a);`)
          .join(""),
      ),
      mcp: { client: listing(tools.slice(from, from + 35)) },
    })) {
      const both = ["first", "second"].map((name) => ({
        name,
        description: "Orders, customers and invoices of the shop",
        ...resource,
      }));
      const added = (await costOf({ [list]: both })) - (await costOf({ [list]: both.slice(0, 1) }));
      assert.ok(added <= 100, `${list} ${added}`);
    }
  }
});

test("selection over 30 real tools saves 60%", needsData, async () => {
  const github = capturedServers().find((server) => server.name === "github").tools;
  const tools = github
    .slice(0, 30)
    .map(({ name, description, inputSchema }) => echo(name, description, { inputSchema }));
  assert.ok(
    (await costOf({ tools }, {}, "Create a branch and a pull request")) <= 0.4 * (await costOf({ tools }, EAGER)),
  );
});

for (const [set, least] of [
  ["metatool", 0.72],
  ["bfcl-live", 0.93],
]) {
  test(`the right tool is in the top 6 for ${least * 100}% of ${set}`, needsData, async (t) => {
    const tools = JSON.parse(readData("tool-search", set, "tools.json")).map((tool) => ({ ...tool, execute() {} }));
    const queries = readData("tool-search", set, "queries.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { catalog } = await agent({ tools });
    const found = queries.filter(({ query, tools }) =>
      catalog.search(query, 6).some((hit) => tools.includes(hit.name)),
    );
    t.diagnostic(`${found.length} of ${queries.length}`);
    assert.ok(found.length / queries.length >= least, `${found.length / queries.length}`);
    for (const { name } of tools) assert.equal(catalog.search(name, 1)[0].name, name);
  });
}

for (const file of listData("openapi", "")) {
  test(`every operation of ${file} is discovered within the reply budget`, async () => {
    const model = await agent({ connectors: [{ name: "api", openapi: readData(file) }] });
    const discover = async (more) => {
      const text = await model.ok("connector", { subcommand: "discover", connector: "api", ...more });
      assert.ok(tokens(text) <= 4000, `${JSON.stringify(more)}: ${tokens(text)}`);
      return text;
    };
    await discover();
    for (const action of model.catalog.status()[0].members) {
      const text = await discover({ action });
      JSON.parse(/^Parameters: (.*)$/m.exec(text)[1]);
      const definition = /"#\/\$defs\/([^"]+)"/.exec(text)?.[1];
      if (definition) assert.ok((await discover({ action, definition })).startsWith(`#/$defs/${definition}: `));
      if (text.includes('Add "page": 2')) await discover({ action, page: 2 });
    }
    const ajv = new Ajv({ strict: false });
    for (const { name, inputSchema } of (await (await agent(model.catalog, EAGER)).view.prepare()).tools) {
      assert.ok(ajv.validateSchema(inputSchema), `${name}: ${ajv.errorsText()}`);
    }
  });
}
