import assert from "node:assert/strict";
import { test } from "node:test";
import { surfaceCost } from "contextfold/replay";
import { agent, EAGER, echo, listing } from "./support/agent.js";

const tools = (count) => Array.from({ length: count }, (_, n) => echo(`tool_${n}`, `Handles topic${n}`));

const everything = {
  tools: [echo("clock", "Tells the time", { category: "time" }), echo("dice", "Rolls a die")],
  knowledgeBases: [{ name: "handbook", description: "Company rules", search: (query) => [{ query }] }],
  connectors: [
    {
      name: "crm",
      description: "Customers",
      baseUrl: "https://crm.example",
      actions: [{ name: "find", path: "/find" }],
    },
  ],
  databases: [{ name: "sales", description: "Orders", dialect: "sqlite", query: () => [{ table_name: "orders" }] }],
  mcp: [{ name: "git", description: "Repositories", client: listing([{ name: "log" }]) }],
  skills: [{ name: "review", description: "Review code", content: "Be kind." }],
  agents: [{ name: "writer", description: "Writes prose", call: (task) => `Wrote: ${task}` }],
};

test("the text that a model sees", async (t) => {
  t.assert.snapshot(await (await agent(everything)).view.prepare());
  t.assert.snapshot(await (await agent(everything, EAGER)).view.prepare());
  const selectTools = ({ prompt }) => t.assert.snapshot(prompt) ?? ["tool_0"];
  t.assert.snapshot(
    await (await agent({ tools: tools(3) }, { react_tool_selection_threshold: 2, selectTools })).view.prepare("Hi"),
  );
});

test("knowledge bases and agents are host callbacks", async () => {
  const model = await agent(everything);
  assert.equal(
    await model.ok("search_knowledge", { knowledge_base: "handbook", query: "leave" }),
    '[{"query":"leave"}]',
  );
  assert.equal(await model.ok("call_agent", { agent: "writer", task: "a poem" }), "Wrote: a poem");
  assert.match(await model.fails("call_agent", { agent: "writter", task: "x" }), /Nearest names: writer/);
});

test("an agent limited to some categories neither sees nor can call the rest", async () => {
  for (const [mode, visible] of [
    [{}, "mcp"],
    [EAGER, "git__log"],
  ]) {
    const model = await agent(everything, { ...mode, categories: ["time", "mcp"] });
    assert.deepEqual([await model.names(), (await model.view.prepare()).system], [["clock", visible], ""]);
    for (const name of ["dice", "database", "sales__query", "crm__find", "read_skill", "call_agent"]) {
      assert.equal(model.view.handles(name), false);
      assert.match(await model.fails(name, {}), new RegExp(`Nearest names: (clock, ${visible}|${visible}, clock)\\.$`));
    }
  }
});

test("the agent's setting beats the environment, whose case and spaces do not matter", async () => {
  const env = { MCP_TOOL_MODE: " Legacy\r", DATABASE_TOOL_MODE: "" };
  const mode = async (options) => (await (await agent({ mcp: everything.mcp }, { env, ...options })).names())[0];
  assert.equal(await mode(), "git__log");
  assert.equal(await mode({ model_config_json: { temperature: 1, mcp_tool_mode: "progressive" } }), "mcp");
  assert.equal(
    await mode({ model_config_json: { mcp_tool_mode: "progressive" }, mcp_tool_mode: "legacy" }),
    "git__log",
  );
  await assert.rejects(mode({ env: { SKILL_TOOL_MODE: "legacy" } }), {
    field: "env.SKILL_TOOL_MODE",
    message: /"progressive" or "inline"/,
  });
  await assert.rejects(mode({ env: { REACT_TOOL_SELECTION_MAX: "six" } }), { code: "invalid_option" });
});

test("selection starts above twelve tools, and picks at most six", async () => {
  assert.equal((await (await agent({ tools: tools(12) })).names("topic1")).length, 12);
  const model = await agent({ tools: tools(13) });
  assert.deepEqual(await model.names("topic1"), ["request_tools", "tool_1"]);
  assert.equal((await (await agent(model.catalog)).names("handles")).length, 7);
});

test("a new task appends its picks, and old guesses do not pile up", async () => {
  const model = await agent({ tools: tools(60) });
  await model.names("topic1 topic2");
  await model.ok("tool_1", {});
  assert.deepEqual(await model.names("topic3"), ["request_tools", "tool_1", "tool_2", "tool_3"]);
  for (let task = 4; task < 60; task++) await model.names(`topic${task}`);
  const names = await model.names("thanks");
  assert.deepEqual([names.length, names[1], names.at(-1)], [14, "tool_1", "tool_59"]);
});

test("local search stands in for a selector that fails", async () => {
  for (const selectTools of [() => Promise.reject("down"), () => "Sorry, I cannot.", () => ["invented"]]) {
    const model = await agent({ tools: tools(20) }, { selectTools });
    assert.deepEqual(await model.names("topic7"), ["request_tools", "tool_7"]);
    assert.deepEqual(
      model.events.map((event) => event.type),
      ["callback_failed", "tools_loaded"],
    );
  }
});

test("the host's ranker is used, behind an exact name", async () => {
  const model = await agent({ tools: tools(20) }, { rankTools: ({ tools }) => [tools.at(-1).name] });
  assert.deepEqual(await model.names("tool_2"), ["request_tools", "tool_2", "tool_19"]);
});

test("request_tools loads what exists, names what does not, and goes when nothing is left", async () => {
  const model = await agent({ tools: tools(13) });
  assert.match(
    await model.fails("request_tools", { tool_names: ["tool_4", "tol_5"] }),
    /ready to call: tool_4.*\n.*Nearest names: tool_5/,
  );
  assert.deepEqual(await model.names(), ["request_tools", "tool_4"]);
  await model.ok("request_tools", { tool_names: tools(13).map((tool) => tool.name) });
  assert.ok(!(await model.names()).includes("request_tools"));
});

test("thousands of tools, servers and skills take bounded text, and stay reachable", async () => {
  const many = tools(3000);
  const model = await agent({
    tools: many,
    skills: many.map(({ name, description }) => ({ name, description, content: "x" })),
    mcp: many
      .slice(0, 1000)
      .map(({ name, description }) => ({ name, description, client: listing([{ name: `${name}_run` }]) })),
  });
  assert.ok((await surfaceCost(await model.view.prepare())) < 12_000);
  assert.match(await model.ok("request_tools", { query: "topic2999" }), /- tool_2999/);
  assert.match(await model.fails("read_skill", { name: "topic2999" }), /- tool_2999/);
  assert.match(
    await model.ok("mcp", { subcommand: "search", query: "tool_999_run" }),
    /^- tool_999_run \(server tool_999\)/,
  );
});

test("search understands identifiers, endings, parameters and unspaced scripts", async () => {
  const inputSchema = { type: "object", properties: { iban: { description: "Bank account" } } };
  const { catalog } = await agent({
    tools: [
      echo("listPullRequests"),
      echo("list", "list list list"),
      echo("pay", "", { inputSchema }),
      echo("a.ko", "현재 날씨를 조회합니다"),
      echo("zh", "查询股票价格"),
      echo("ja", "メールを送信する"),
    ],
  });
  const queries = {
    "pulled request": "listPullRequests",
    list: "list",
    "bank accounts": "pay",
    "서울 날씨는?": "a.ko",
    股票多少钱: "zh",
    メール送信: "ja",
  };
  for (const [query, name] of Object.entries(queries)) assert.equal(catalog.search(query, 1)[0].name, name);
  assert.deepEqual(catalog.search("nothing at all"), []);
});
