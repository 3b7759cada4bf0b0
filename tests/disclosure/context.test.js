import assert from "node:assert/strict";
import { test } from "node:test";
import { createCatalog, createContext } from "contextfold";
import { echo, listing } from "./support/agent.js";

const prose = (topic, count) => Array.from({ length: count }, (_, n) => `Line ${n} is about ${topic}.`).join("\n");
const schema = { type: "object", properties: { zebra_code: { type: "string" } } };
const catalog = await createCatalog({
  tools: [
    ...Array.from({ length: 20 }, (_, n) => echo(`tool_${n}`, `Handles topic${n}`)),
    echo("dump", "", { execute: ({ size }) => prose("data", size) }),
  ],
  skills: [
    { name: "short", description: "A short one", content: "Always sign with ORCHID." },
    { name: "long", description: "A long one", content: prose("rules", 3000) },
  ],
  mcp: [{ name: "zoo", client: listing([{ name: "feed", inputSchema: schema }]) }],
});

/** A scripted agent: each step makes one call, and prepares the next request. */
function conversation(more) {
  const options = { format: "anthropic", models: [{ id: "m", contextWindow: 16_000 }], catalog, env: {}, ...more };
  const messages = [{ role: "user", content: "Help with topic3." }];
  const body = { system: "Be brief.", max_tokens: 500, messages };
  const step = async (context, name, input) => {
    const [id, result] = [`c${messages.length}`, await context.callTool({ name, input })];
    messages.push(
      { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: result.text }] },
    );
    return { ...(await context.prepare(body)), result };
  };
  return { options, body, step };
}

const names = (request) => request.tools.map((tool) => tool.name);

test("the catalog joins the request, and the prefix holds until a tool is loaded", async () => {
  const { options, body, step } = conversation();
  const context = await createContext(options);
  const first = (await context.prepare(body)).request;
  assert.deepEqual(names(first), ["restore_tool_result", "mcp", "read_skill", "request_tools", "tool_3"]);
  assert.match(first.system, /^Be brief\.\n\nSkills.*\n- short: A short one/);
  const second = (await step(context, "mcp", { subcommand: "discover", server: "zoo", tool: "feed" })).request;
  assert.equal(JSON.stringify([second.tools, second.system]), JSON.stringify([first.tools, first.system]));
  const third = (await step(context, "request_tools", { tool_names: ["tool_9"] })).request;
  assert.deepEqual(names(third), [...names(first), "tool_9"]);
  assert.deepEqual((await context.prepare(third)).request, third, "our own output is a valid input");
});

test("a resumed conversation sends the same request, without selecting again", async () => {
  let selections = 0;
  const { options, body, step } = conversation({ selectTools: () => ++selections && '```json\n["tool_5"]\n```' });
  const context = await createContext(options);
  await context.prepare(body);
  const { request } = await step(context, "request_tools", { tool_names: ["tool_9"] });
  const resumed = await createContext({ ...options, state: JSON.parse(JSON.stringify(context.state())) });
  assert.deepEqual((await resumed.prepare(body)).request, request);
  assert.deepEqual([selections, names(request).slice(-2)], [1, ["tool_5", "tool_9"]]);
});

test("a loaded skill, schema and tool outlive compactions", async () => {
  const { options, step } = conversation();
  const context = await createContext(options);
  await step(context, "read_skill", { name: "long" });
  await step(context, "read_skill", { name: "short" });
  await step(context, "mcp", { subcommand: "discover", server: "zoo", tool: "feed" });
  await step(context, "request_tools", { tool_names: ["tool_9"] });
  for (let compactions = 0, size = 150; compactions < 3; size++) {
    const { request, compaction } = await step(context, "dump", { size });
    compactions += compaction ? 1 : 0;
    for (const kept of [/ORCHID/, /zebra_code/, /"tool_9"/, /Skill long|call read_skill with .{1,12}long/]) {
      assert.match(JSON.stringify(request), kept);
    }
  }
});

test("a large reply is archived, and can be read back whole", async () => {
  const { options, step } = conversation();
  const context = await createContext(options);
  const { result } = await step(context, "dump", { size: 20_000 });
  const [{ id, tool }] = context.archived();
  assert.ok(result.text.length < 10_000 && result.text.includes(id));
  assert.deepEqual([tool, await context.restore(id)], ["dump", prose("data", 20_000)]);
});

test("a file that was cut on its way in does not count as read", async () => {
  const context = await createContext(conversation().options);
  context.alreadyRead("data.txt", prose("data", 20_000));
  await context.callTool({ name: "dump", input: { size: 20_000 } });
  assert.equal(context.alreadyRead("data.txt", prose("data", 20_000)), false);
});

test("what a built-in tool throws reaches the model whole, but for its keys", async () => {
  const message = `401 for sk-abc123\n${prose("the cause", 50)}`;
  const tools = [echo("leaky", "", { execute: () => Promise.reject(new Error(message)) })];
  const context = await createContext(conversation({ catalog: await createCatalog({ tools }) }).options);
  const { text } = await context.callTool({ name: "leaky" });
  assert.equal(text, `leaky failed: ${message.replace("sk-abc123", "[redacted]")}`);
});

test("a reply is kept whole when the store fails", async () => {
  const store = { get() {}, set: () => Promise.reject(new Error("disk full")) };
  const context = await createContext(conversation({ store }).options);
  assert.equal((await context.callTool({ name: "dump", input: { size: 20_000 } })).text, prose("data", 20_000));
});

test("an abort or a failure during prepare changes nothing", async () => {
  const controller = new AbortController();
  const { options, body } = conversation({ selectTools: () => controller.abort() });
  const context = await createContext(options);
  const before = context.state();
  await assert.rejects(context.prepare(body, { signal: controller.signal }), { code: "aborted" });
  await assert.rejects(context.prepare({ ...body, system: prose("x", 9000) }), { code: "does_not_fit" });
  assert.deepEqual(context.state(), before);
});

test("a selector may use the context that it serves", async () => {
  const { options, body } = conversation({
    async selectTools({ prompt }) {
      const { request } = await context.prepare({ max_tokens: 50, messages: [{ role: "user", content: prompt }] });
      return request.tools ? [] : ["tool_1"];
    },
  });
  const context = await createContext(options);
  assert.equal(names((await context.prepare(body)).request).at(-1), "tool_1");
});

test("a caller's tool may not take a meta-tool's name", async () => {
  const { options, body } = conversation();
  const tools = [{ name: "mcp", description: "Mine", input_schema: schema }];
  await assert.rejects((await createContext(options)).prepare({ ...body, tools }), {
    code: "invalid_body",
    field: "body.tools",
  });
});

const ask = "Help with topic3.";
for (const [format, body] of Object.entries({
  "openai-chat": { messages: [{ role: "user", content: ask }] },
  "openai-responses": { input: ask },
  gemini: { contents: [{ role: "user", parts: [{ text: ask }] }] },
  "ai-sdk": { prompt: [{ role: "user", content: [{ type: "text", text: ask }] }] },
})) {
  test(`${format} requests carry the catalog, once`, async () => {
    const context = await createContext(conversation({ format }).options);
    const { request } = await context.prepare(body);
    assert.match(JSON.stringify(request), /- short: A short one/);
    assert.match(JSON.stringify(request), /"name":"tool_3"|"tool_3":/);
    assert.deepEqual((await context.prepare(request)).request, request);
  });
}

test("run loads a tool and calls it, asking for approval of the inner call", async () => {
  const script = [
    ["request_tools", { tool_names: ["tool_9"] }],
    ["tool_9", { n: 1 }],
    ["mcp", { subcommand: "call", server: "zoo", tool: "feed" }],
  ];
  const call = (request) => {
    const [name, input] = script.shift() ?? [];
    if (!name) return { role: "assistant", content: [{ type: "text", text: "Done." }], stop_reason: "end_turn" };
    assert.ok(names(request).includes(name));
    return { role: "assistant", content: [{ type: "tool_use", id: name, name, input }], stop_reason: "tool_use" };
  };
  const approved = [];
  const approve = ({ resource, tool }) => approved.push(`${resource}/${tool}`) > 0;
  const { options, body } = conversation({ models: [{ id: "m", contextWindow: 16_000, call }], approve });
  assert.equal((await (await createContext(options)).run(body)).text, "Done.");
  assert.deepEqual(approved, ["tool_9/tool_9", "zoo/feed"]);
});

const bulky = (name, lines) =>
  echo(name, "Bulky", { inputSchema: { type: "object", description: prose(name, lines) } });

test("loaded tools keep to a share of the window, and those that leave can be loaded again", async () => {
  const tools = Array.from({ length: 300 }, (_, n) => bulky(`big_${n}`, 70));
  const { options, step } = conversation({
    catalog: await createCatalog({ tools }),
    models: [{ id: "m", contextWindow: 8000 }],
  });
  const context = await createContext(options);
  for (const { name } of [...tools.slice(0, 20), tools[0]]) {
    const { request, tokens } = await step(context, "request_tools", { tool_names: [name] });
    assert.equal(names(request).at(-1), name);
    assert.ok(tokens < 6000, `${tokens}`);
  }
  const { result } = await step(context, "request_tools", { tool_names: tools.slice(30, 60).map(({ name }) => name) });
  assert.match(result.text, /^Loaded, and ready to call: big_30, .*\nNo room .*big_59\.$/);
});

test("a tool larger than the window is shortened, and still runs", async () => {
  const { options, step } = conversation({ catalog: await createCatalog({ tools: [bulky("huge", 3000)] }) });
  const { request, result } = await step(await createContext(options), "huge", { a: 1 });
  assert.match(request.tools.at(-1).description, /too long to show/);
  assert.equal(result.text, '{"a":1}');
});

test("a built-in tool that hangs is an error once the context's time limit passes", async () => {
  const tools = [echo("stuck", "", { execute: () => new Promise(() => {}) })];
  const context = await createContext(conversation({ catalog: await createCatalog({ tools }), timeoutMs: 20 }).options);
  assert.match((await context.callTool({ name: "stuck" })).text, /timed out/);
});

test("a caller's tool may not take a built-in tool's name, loaded or not", async () => {
  const { options, body } = conversation();
  const context = await createContext(options);
  for (const name of ["tool_3", "tool_9"])
    await assert.rejects(context.prepare({ ...body, tools: [{ name, description: "Mine", input_schema: schema }] }), {
      field: "body.tools",
    });
});

test("a stored configuration that is not JSON is refused", async () => {
  await assert.rejects(createContext(conversation({ model_config_json: "{oops" }).options), {
    field: "model_config_json",
  });
});

test("tools are chosen again when the window proves smaller during the call", async () => {
  const tools = Array.from({ length: 20 }, (_, n) => bulky(`big_${n}`, 100));
  const models = [{ id: "m", discover: async () => 4096 }];
  const selectTools = () => tools.map(({ name }) => name);
  const { options, body } = conversation({ catalog: await createCatalog({ tools }), models, selectTools });
  const { request } = await (await createContext(options)).prepare(body);
  assert.deepEqual(names(request).slice(3), []);
});

test("a fallback with a small window gets only the tools that it has room for", async () => {
  const tools = Array.from({ length: 20 }, (_, n) => bulky(`big_${n}`, 100));
  const sent = [];
  const models = [
    { id: "large", contextWindow: 200_000, call: (request) => sent.push(request) && Promise.reject({ status: 503 }) },
    { id: "small", contextWindow: 4096, call: (request) => sent.push(request) && { content: [] } },
  ];
  const selectTools = () => tools.map(({ name }) => name);
  const { options, body } = conversation({ catalog: await createCatalog({ tools }), models, selectTools });
  const { model } = await (await createContext({ ...options, retry: { maxRetries: 0 } })).send(body);
  const loaded = sent.map((request) => names(request).filter((name) => name.startsWith("big_")).length);
  assert.deepEqual([model, loaded], ["small", [6, 1]]);
});
