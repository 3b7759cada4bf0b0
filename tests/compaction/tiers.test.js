import assert from "node:assert/strict";
import { test } from "node:test";
import { Auditor, textOf } from "../support/auditor.js";
import { anthropic, openaiChat } from "../support/dialects/index.js";
import { SUMMARY, scenario } from "../support/scenario.js";
import { filler, png } from "../support/text.js";

test("below the threshold, the request holds the caller's own message objects", async () => {
  const talk = await scenario({ dialect: anthropic });
  talk.work(3);
  const prepared = await talk.prepare();
  assert.ok(prepared.request.messages.every((message, index) => message === talk.messages[index]));
  assert.deepEqual(
    prepared.request.tools.map((tool) => tool.name),
    ["read", "restore_tool_result"],
  );
  assert.ok(!("compaction" in prepared));
});

test("a request without tools is not given one", async () => {
  const { context } = await scenario();
  const { request } = await context.prepare({ messages: [{ role: "user", content: "Hello" }] });
  assert.ok(!("tools" in request));
});

test("a request that has all the tools OpenAI allows is not given one more", async () => {
  const talk = await scenario();
  const tools = Array.from({ length: 128 }, (_, index) => `tool${index}`);
  const { request } = await talk.context.prepare(openaiChat.body({ messages: talk.messages, tools }));
  assert.equal(request.tools.length, 128);
});

test("with compaction off, a request is measured and left alone", async () => {
  const talk = await scenario({ compaction: false });
  talk.work(60);
  const { request, tokens } = await talk.prepare();
  assert.deepEqual(request, { ...talk.body(), model: "gpt-4o" });
  assert.ok(tokens > 16_000);
});

test("the summary request starts with the whole previous request, and asks for plain text", async () => {
  const asked = [];
  const talk = await scenario({ summarize: (request) => asked.push(request) && SUMMARY });
  let previous;
  while (asked.length === 0) {
    talk.work(1);
    const { request } = await talk.context.prepare(talk.body({ stream: true, tool_choice: "required" }));
    if (asked.length === 0) previous = request;
  }
  assert.deepEqual(asked[0].messages.slice(0, -1), previous.messages);
  assert.deepEqual(asked[0].tools, previous.tools);
  assert.ok(!asked[0].stream && !asked[0].tool_choice);
});

test("a history larger than the window is summarised in passes that see all of it", async () => {
  const asked = [];
  const talk = await scenario({ summarize: (request) => `Summary number ${asked.push(textOf(openaiChat, request))}.` });
  talk.work(120);
  const text = await talk.text();
  assert.ok(asked.length > 3);
  for (const [pass, seen] of asked.entries()) assert.equal(seen.includes(`Summary number ${pass}.`), pass > 0);
  for (const { content } of talk.messages) assert.ok([...asked, text].some((seen) => seen.includes(content ?? "")));
  assert.ok(text.includes(`Summary number ${asked.length}.`));
});

test("the summariser defaults to the model's own call", async () => {
  const models = [{ id: "gpt-4o", contextWindow: 16_000, call: () => openaiChat.response(SUMMARY) }];
  for (const [summarize, tier] of [
    [undefined, "summary"],
    [false, "stubs"],
  ]) {
    const talk = await scenario({ models, summarize });
    talk.work(22);
    assert.equal((await talk.prepare()).compaction.tiers[0], tier);
  }
});

test("a summariser that hangs is given up on", async () => {
  const talk = await scenario({ summarize: () => new Promise(() => {}), timeoutMs: 200 });
  talk.work(22);
  assert.equal((await talk.prepare()).compaction.tiers[0], "stubs");
  assert.match(talk.events[0].reason, /timed out/);
});

test("large call arguments are stubbed, keeping the path", async () => {
  const talk = await scenario({ dialect: anthropic });
  for (let file = 0; file < 9; file++) talk.call("write", { path: `f${file}.ts`, content: filler(900, file) }, "ok");
  const { request, compaction } = await talk.prepare();
  const { input } = request.messages.find((message) => message.role === "assistant").content[0];
  assert.deepEqual(compaction.tiers, ["stubs"]);
  assert.equal(input.path, "f0.ts");
  assert.deepEqual(
    JSON.parse(await talk.context.restore(input._archived.match(/r\d+/)[0])),
    talk.messages[1].content[0].input,
  );
});

test("old images, nested ones too, become placeholders that the model can restore", async () => {
  const talk = await scenario({ dialect: anthropic });
  for (let shot = 0; shot < 8; shot++) talk.call("screenshot", {}, "taken", { images: [png(1000, 1000 + shot)] });
  const { request, compaction } = await talk.prepare();
  assert.deepEqual(compaction.tiers, ["images"]);
  const id = textOf(anthropic, request).match(/attachment archived as (r\d+)/)[1];
  assert.deepEqual((await talk.restore({ id })).media, [{ mediaType: "image/png", data: png(1000, 1000) }]);
  assert.equal(request.messages.at(-1), talk.messages.at(-1));
});

test("tokenCompression turns off the local summariser and no other tier", async () => {
  for (const [tokenCompression, tier] of [
    [undefined, "local"],
    [false, "prune"],
  ]) {
    const talk = await scenario({ tokenCompression, summarizeLocally: (text) => text.slice(0, 40) });
    for (let turn = 0; turn < 10; turn++) talk.say(filler(900, turn));
    assert.deepEqual((await talk.prepare()).compaction.tiers, [tier]);
  }
});

test("the order of the tiers can be changed, and the safety net stays", async () => {
  const talk = await scenario({ summarize: assert.fail, compaction: { tiers: ["images"] } });
  talk.work(200);
  assert.deepEqual((await talk.prepare()).compaction.tiers, ["stubs", "prune"]);
  assert.deepEqual(
    talk.events.map((event) => event.type),
    ["compaction"],
  );
});

test("one enormous result is archived on arrival, and the cached prefix holds", async () => {
  const talk = await scenario();
  const auditor = new Auditor(openaiChat, 16_000);
  talk.work(3);
  await auditor.check(talk.context, talk.body(), await talk.prepare());
  const result = `FIRST LINE ${filler(200_000, 1, "emoji")} LAST LINE`;
  talk.call("read", {}, result);
  const prepared = await talk.prepare();
  await auditor.check(talk.context, talk.body(), prepared);
  assert.equal(prepared.compaction, undefined);
  assert.match(prepared.request.messages.at(-1).content, /^FIRST LINE .*archived as r\d+.* LAST LINE$/s);
  assert.equal(await talk.context.restore(talk.events[0].id), result);
});

test("a forced compaction runs below the threshold", async () => {
  const talk = await scenario({ window: 200_000, summarize: () => SUMMARY });
  talk.work(20);
  const { compaction } = await talk.prepare({ force: true });
  assert.equal(compaction.reason, "forced");
  assert.ok(compaction.after < compaction.before / 2);
});

test("the breaker stops summaries that cannot help, until the request has grown a quarter", async () => {
  let summaries = 0;
  const talk = await scenario({ window: 32_000, system: filler(17_000), summarize: () => ++summaries && SUMMARY });
  const compacts = async () => {
    talk.work(3);
    return (await talk.prepare()).compaction;
  };
  while (!talk.events.some((event) => event.type === "breaker_opened")) await compacts();
  const { resumeAt } = talk.events.find((event) => event.type === "breaker_opened");
  assert.ok(summaries <= 3);
  let compaction;
  while (!compaction) compaction = await compacts();
  assert.ok(compaction.before >= resumeAt && compaction.before < resumeAt + 1500);
});

test("a stubbed message follows edits to its original, and forgets edits to an earlier request", async () => {
  const talk = await scenario({ dialect: anthropic });
  talk.work(8, 900);
  const stubbed = async () => {
    const { messages } = (await talk.prepare()).request;
    return messages.find(({ content }) => content[0].tool_use_id === "call_1").content[0];
  };
  const first = await stubbed();
  const expected = structuredClone(first);
  assert.match(JSON.stringify(first), /archived as/);
  first.content = "Changed by the caller.";
  assert.deepEqual(await stubbed(), expected);
  const cache_control = { type: "ephemeral" };
  talk.messages[2].content[0].cache_control = cache_control;
  assert.deepEqual(await stubbed(), { ...expected, cache_control });
});

test("the output limit is lowered to fit, and the thinking budget with it", async () => {
  const talk = await scenario({ dialect: anthropic, window: 32_000 });
  talk.work(10);
  const thinking = { type: "enabled", budget_tokens: 30_000 };
  const { request, tokens } = await talk.context.prepare(talk.body({ max_tokens: 64_000, thinking }));
  assert.ok(request.max_tokens + tokens <= 32_000 && request.max_tokens > 20_000);
  assert.ok(request.thinking.budget_tokens < request.max_tokens);
});

test("a summary request keeps the thinking budget, on which the cache depends", async () => {
  const asked = [];
  const talk = await scenario({
    dialect: anthropic,
    window: 200_000,
    summarize: (request) => asked.push(request) && SUMMARY,
  });
  talk.work(20);
  const thinking = { type: "enabled", budget_tokens: 16_000 };
  await talk.context.prepare(talk.body({ max_tokens: 20_000, thinking }), { force: true });
  assert.deepEqual(asked[0].thinking, thinking);
  assert.ok(asked[0].max_tokens > 20_000);
});

test("a gateway's thinking budget is lowered too, or dropped where none would be valid", async () => {
  const fitted = async (window) => {
    const talk = await scenario({ window });
    return (await talk.context.prepare(talk.body({ max_completion_tokens: 64_000, reasoning: { max_tokens: 30_000 } })))
      .request;
  };
  assert.deepEqual(
    [(await fitted(16_000)).reasoning, (await fitted(1024)).reasoning],
    [{ max_tokens: 8192 }, undefined],
  );
});

for (const [part, arrange] of Object.entries({
  system: (talk) => talk.body({ system: filler(20_000) }),
  tools: (talk) => talk.body({ tools: [{ name: "big", description: filler(20_000), input_schema: {} }] }),
  pins: (talk) => talk.context.pin(filler(20_000)) ?? talk.body(),
  request: (talk) => talk.say(filler(20_000)) && talk.body(),
})) {
  test(`does_not_fit names the ${part}, before any summary is paid for`, async () => {
    let summaries = 0;
    const talk = await scenario({ dialect: anthropic, summarize: () => summaries++ });
    talk.work(10);
    await assert.rejects(
      talk.context.prepare(arrange(talk)),
      (error) => error.code === "does_not_fit" && error.details.part === part,
    );
    assert.equal(summaries, 0);
  });
}

test("a last exchange that no window could hold is folded away whole", async () => {
  const talk = await scenario({ dialect: anthropic, window: 8000 });
  const calls = Array.from({ length: 300 }, (_, index) => ({
    id: `c${index}`,
    name: "read",
    input: { index },
    result: filler(100, index),
  }));
  talk.messages.push(...anthropic.step({ thinking: filler(9000), calls }));
  await new Auditor(anthropic, 8000).check(talk.context, talk.body(), await talk.prepare());
});

test("a prompt that leaves the request just under the threshold does not cost a summary each step", async () => {
  let summaries = 0;
  const talk = await scenario({ window: 32_000, system: filler(14_000), summarize: () => ++summaries && SUMMARY });
  for (let step = 0; step < 40; step++) {
    talk.work(2);
    await talk.prepare();
  }
  assert.ok(summaries <= 13, `${summaries}`);
});

test("a status line, a refusal or unfinished thinking is no summary", async () => {
  for (const text of [
    "429 Too Many Requests",
    "Rate limit exceeded",
    "I'm sorry, I can't do that.",
    "undefined",
    "...",
    "<think>So far",
  ]) {
    const talk = await scenario({ summarize: () => text });
    talk.work(30);
    assert.ok(!(await talk.prepare()).compaction.tiers.includes("summary"), text);
  }
});
