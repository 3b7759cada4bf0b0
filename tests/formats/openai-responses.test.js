import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { openaiResponses as dialect } from "../support/dialects/index.js";
import { SUMMARY, scenario } from "../support/scenario.js";
import { filler, png } from "../support/text.js";
import { afterSwitch, compacted } from "./support.js";

const format = "openai-responses";
const open = (options) => createContext({ format, models: [{ id: "gpt-5", contextWindow: 16_000 }], ...options });
const later = [
  ...dialect.step({ says: "Done." }),
  ...dialect.user("Next."),
  ...dialect.step({ says: filler(400) }),
  ...dialect.user("Go on."),
];

test("a string input stays a string, until a pin has to join it", async () => {
  const context = await open();
  const { request, tokens } = await context.prepare({ input: filler(500) });
  assert.deepEqual(request, { input: filler(500), model: "gpt-5" });
  assert.ok(tokens > 500);
  context.pin("Answer in French.");
  assert.match(JSON.stringify((await context.prepare({ input: "Hello" })).request.input), /in French.*Hello/);
});

test("a history that is on the server is refused, by the field's name", async () => {
  const context = await open();
  for (const field of ["previous_response_id", "conversation"]) {
    const expected = { code: "invalid_body", field: `body.${field}`, message: /pass it all in input/ };
    await assert.rejects(context.prepare({ input: "Hi", [field]: "x_1" }), expected);
    await context.prepare({ input: "Hi", [field]: null });
  }
});

test("another vendor gets no reasoning, and no item id that would lead to it", async () => {
  const input = [
    ...dialect.user("Look."),
    { type: "reasoning", id: "rs_0", summary: [] },
    { type: "web_search_call", id: "ws_0", status: "completed" },
    ...dialect.step({ thinking: "Hm.", says: "Reading.", calls: [{ id: "c", name: "read", input: {}, result: "ok" }] }),
  ];
  assert.deepEqual((await afterSwitch(format, ["gpt-5", "gpt-5-mini"], { input })).input, input);
  const request = await afterSwitch(format, ["gpt-5", "claude-sonnet-4-5"], { input });
  const [user, , , , { id: _message, ...message }, { id: _call, ...call }, output] = input;
  assert.deepEqual(request.input, [user, message, call, output]);
});

test("leading developer messages and the server's own compaction outlive ours", async () => {
  const kept = [
    { role: "developer", content: "Be brief." },
    { type: "compaction", encrypted_content: "gAAAA" },
  ];
  const run = await scenario({ dialect, summarize: () => SUMMARY });
  run.messages.unshift(...kept);
  run.work(40);
  const { request, compaction } = await run.prepare();
  assert.ok(compaction.tiers.includes("summary"));
  assert.deepEqual(request.input.slice(0, 2), kept);
});

test("built-in tools' outputs are stubbed in their own shapes, and pictures are not priced as text", async () => {
  const [log, shot] = [filler(3000), `data:image/png;base64,${png(1024, 768)}`];
  const outcome = { type: "exit", exit_code: 1 };
  const input = [
    ...dialect.user("Work."),
    { type: "shell_call", call_id: "a", action: { commands: ["make"] } },
    { type: "shell_call_output", call_id: "a", output: [{ stdout: log, stderr: "", outcome }] },
    { type: "custom_tool_call", call_id: "b", name: "sql", input: "select 1" },
    { type: "custom_tool_call_output", call_id: "b", output: log },
    { type: "computer_call", call_id: "c", action: { type: "screenshot" } },
    { type: "computer_call_output", call_id: "c", output: { type: "computer_screenshot", image_url: shot } },
    { type: "image_generation_call", id: "ig", result: png(1024, 1024) },
    ...later,
  ];
  const context = await createContext({
    format,
    models: [{ id: "gpt-5", contextWindow: 16_000 }],
    compaction: { target: 0.15 },
  });
  const { request } = await context.prepare({ input }, { force: true });
  const output = (type) => request.input.find((item) => item.type === type).output;
  assert.match(output("shell_call_output")[0].stdout, /archived as/);
  assert.deepEqual(output("shell_call_output")[0].outcome, outcome);
  assert.match(output("custom_tool_call_output"), /archived as/);
  assert.notEqual(output("computer_call_output").image_url, shot);
  const archive = await Promise.all(context.archived().map(({ id }) => context.restore(id)));
  assert.ok(archive.includes(log) && archive.includes(shot));
});

test("our tool is not strict, and a summary is asked for as plain text", async () => {
  const asked = [];
  const run = await scenario({ dialect, summarize: (request) => asked.push(request) && dialect.response(SUMMARY) });
  run.work(30);
  const text = { verbosity: "low", format: { type: "json_schema", name: "x", schema: {} } };
  const { request } = await run.context.prepare(run.body({ stream: true, tool_choice: "required", text }));
  assert.equal(request.tools.at(-1).strict, false);
  assert.deepEqual(
    [asked[0].stream, asked[0].tool_choice, asked[0].text],
    [undefined, undefined, { verbosity: "low" }],
  );
});

test("a malformed item is named", async () => {
  const input = [...dialect.user("Hi"), { type: "function_call", name: "read", arguments: "{}" }];
  await assert.rejects(compacted(format, "gpt-5", { input }), { field: "body.input[1].call_id" });
});

test("a call that is cut off from its reasoning loses the id that would lead to it", async () => {
  const exchange = (step) => [
    { type: "function_call", id: `fc_${step}`, call_id: `c${step}`, name: "read", arguments: "{}" },
    { type: "function_call_output", call_id: `c${step}`, output: filler(400, step) },
  ];
  const reasoning = { type: "reasoning", id: "rs_0", summary: [], encrypted_content: "sealed" };
  const input = [
    ...dialect.user("Look."),
    reasoning,
    ...Array.from({ length: 30 }, (_, step) => exchange(step)).flat(),
  ];
  const { request } = await (await open({ summarize: () => SUMMARY })).prepare({ input });
  assert.ok(request.input.some((item) => item.type === "function_call"));
  assert.deepEqual(
    request.input.filter((item) => item.id),
    [],
  );
});

test("a patch is stubbed within its own fields, and its file is re-attached unless it failed", async () => {
  const patch = (path, status) => [
    { type: "apply_patch_call", call_id: path, operation: { type: "update_file", path, diff: filler(3000) } },
    { type: "apply_patch_call_output", call_id: path, status },
  ];
  const read = [];
  const models = [{ id: "gpt-5", contextWindow: 16_000 }];
  const context = await createContext({
    format: "openai-responses",
    models,
    readFile: (path) => read.push(path) && "x",
  });
  const input = [
    { role: "user", content: "Fix." },
    ...patch("a.ts", "completed"),
    ...patch("b.ts", "failed"),
    { role: "assistant", content: "Done." },
    { role: "user", content: "Go on." },
  ];
  const { request } = await context.prepare({ input }, { force: true });
  const { diff, ...rest } = request.input.find(({ operation }) => operation).operation;
  assert.deepEqual([rest, read], [{ type: "update_file", path: "a.ts" }, ["a.ts"]]);
  assert.match(diff, /archived as/);
});
