import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeModel } from "@langchain/core/testing";
import { createCatalog } from "contextfold";
import { catalogTools, contextfold } from "contextfold/langchain";
import { AIMessage, createAgent, HumanMessage, tool, toolStrategy } from "langchain";
import { z } from "zod";
import { openaiChat as dialect } from "../support/dialects/index.js";
import { pageOf, provider, reader } from "./script.js";

const ROLES = { system: "system", human: "user", ai: "assistant", tool: "tool" };
const ask = (content = "Read the pages, then tell me the code word.") => ({ messages: [{ role: "user", content }] });
const read = tool(({ page }, { context }) => pageOf(page, context?.secret ?? "apricot"), {
  name: "read",
  description: "Reads a page.",
  schema: z.object({ page: z.number() }),
});
const long = { recursionLimit: 1000 };

/** LangChain's fake model, answering from a script. Every call has the same id, as on some local servers. */
function scripted(id, script, server = provider({ window: 32_000 })) {
  const respond = (messages) => {
    const calls = ({ tool_calls }) =>
      tool_calls?.map(({ id, args }) => ({ id, function: { arguments: JSON.stringify(args) } }));
    dialect.validate({
      messages: messages.map((each) => ({ ...each, role: ROLES[each.type], tool_calls: calls(each) })),
    });
    const texts = messages.map(({ text }) => text);
    const refusal = server.admit(texts);
    if (refusal) return Object.assign(new Error(refusal.message), refusal);
    const { says, calls: call } = script({ text: texts.join("\n"), last: texts.at(-1) });
    const thoughts = id.startsWith("claude") ? [{ type: "thinking", thinking: "Next.", signature: "signed" }] : [];
    return new AIMessage({
      content: [...thoughts, ...(says ? [{ type: "text", text: says }] : [])],
      tool_calls: call
        ? [{ id: `call_${texts.at(-1).slice(0, 4).replace(/\W/g, "")}`, name: call.name, args: call.input }]
        : [],
      usage_metadata: { input_tokens: server.sizes.at(-1) + 150, output_tokens: 10 },
    });
  };
  const model = Object.assign(fakeModel(), { model: id });
  for (let left = 500; left > 0; left--) model.respond(respond);
  return model;
}

async function agentWith(models, { agent, ...options } = {}) {
  const middleware = await contextfold({ models, ...options });
  const model = models[0].respond ? models[0] : models[0].model;
  return {
    middleware,
    agent: createAgent({ model, tools: [read], systemPrompt: "You read.", middleware: [middleware], ...agent }),
  };
}

test("createAgent runs 300 steps at 32K, fails over to a smaller model and restores a result", async () => {
  const [large, small] = [provider({ window: 32_000, patience: 150 }), provider({ window: 12_000 })];
  const [first, second] = [
    scripted("claude-sonnet-4-5", reader(300), large),
    scripted("gpt-4o-mini", reader(300), small),
  ];
  const events = [];
  const models = [
    { model: first, contextWindow: 32_000 },
    { model: second, contextWindow: 12_000 },
  ];
  const { agent } = await agentWith(models, { onEvent: (event) => events.push(event) });
  const { messages } = await agent.invoke(ask(), long);
  assert.equal(messages.at(-1).text, "apricot");
  const called = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ name }) => name));
  assert.deepEqual(called, [...Array(300).fill("read"), "restore_tool_result"]);
  assert.equal(messages[2].text, pageOf(0, "apricot"), "the agent's own history is whole");
  assert.equal(large.refusals + small.refusals, 0);
  assert.ok(events.some(({ type, to }) => type === "fallback" && to === "gpt-4o-mini"));
  assert.ok(events.some(({ tiers }) => tiers?.includes("summary")));
  assert.ok(second.calls.every(({ messages }) => messages[0].text === "You read."));
  assert.doesNotMatch(JSON.stringify(second.calls.map(({ messages }) => messages)), /"signed"/);
});

test("an overflow teaches the window, and summaries stay out of the stream", async () => {
  const server = provider({ window: 6000 });
  const { agent } = await agentWith([scripted("gpt-4o", reader(30), server)]);
  const said = [];
  for await (const [message] of await agent.stream(ask(), { ...long, streamMode: "messages" }))
    if (message.type === "ai" && message.text) said.push(message.text);
  assert.deepEqual(said, ["apricot"]);
  assert.equal(server.refusals, 1);
});

test("one agent keeps conversations apart, with and without a thread_id", async () => {
  const secrets = ["apricot", "blueberry", "cherry", "damson"];
  const { agent } = await agentWith([{ model: scripted("gpt-4o", reader(30)), contextWindow: 8000 }]);
  for (const isNamed of [false, true]) {
    const run = (secret) =>
      agent.invoke(ask(), { ...long, context: { secret }, configurable: isNamed ? { thread_id: secret } : {} });
    assert.deepEqual(
      (await Promise.all(secrets.map(run))).map(({ messages }) => messages.at(-1).text),
      secrets,
    );
  }
  assert.equal((await agent.invoke(ask("#29 What did the others read?"))).messages.at(-1).text, "unknown");
});

test("the same model id at another provider is a fallback too", async () => {
  const [down, up] = [provider({ window: 32_000, patience: 0 }), provider({ window: 32_000 })];
  const models = [down, up].map((server, index) => ({
    model: scripted("gpt-4o", reader(1), server),
    provider: `p${index}`,
  }));
  const { agent } = await agentWith(models);
  assert.equal((await agent.invoke(ask())).messages.at(-1).text, "apricot");
});

test("a thread resumes from the store, and can be forgotten", async () => {
  const [store, config] = [new Map(), { ...long, configurable: { thread_id: "t1" } }];
  const start = () => agentWith([{ model: scripted("gpt-4o", reader(30)), contextWindow: 8000 }], { store });
  await (await start()).agent.invoke(ask(), config);
  const { agent, middleware } = await start();
  assert.equal((await agent.invoke(ask("#29 What was it?"), config)).messages.at(-1).text, "apricot");
  await middleware.forget("t1");
  assert.equal(store.size, 0);
});

/** Makes these calls in turn, and then says all that it has seen. */
function planned(...plan) {
  return scripted("gpt-4o", ({ text }) => {
    const [name, input] = plan.shift() ?? [];
    return name ? { calls: { name, input } } : { says: text };
  });
}

test("the catalog's meta-tools work, and the agent runs a tool that was requested", async () => {
  const job = (_, index) =>
    tool(() => `job_${index} ran`, { name: `job_${index}`, description: "A job.", schema: z.object({}) });
  const tools = Array.from({ length: 30 }, job);
  const skills = [{ name: "deploy", description: "How to deploy", content: "Use job_27." }];
  const catalog = await createCatalog({ skills, tools: catalogTools(tools) });
  const model = planned(
    ["read_skill", { name: "deploy" }],
    ["request_tools", { tool_names: ["job_27"] }],
    ["job_27", {}],
  );
  const [offered, bind] = [[], model.bindTools.bind(model)];
  model.bindTools = (bound) => offered.push(bound) && bind(bound);
  const { agent } = await agentWith([model], { catalog, agent: { tools } });
  assert.match(
    (await agent.invoke(ask("Ship it."))).messages.at(-1).text,
    /You read\..*How to deploy.*Use job_27\..*job_27 ran/s,
  );
  assert.deepEqual(
    offered.map((each) => each.some((one) => one.function?.name === "job_27")),
    [false, false, true, true],
  );
  assert.ok(offered[0].length < 12);
});

test("a tool's error still goes to the model, a response format still works, and a model's error is its own", async () => {
  const broken = tool(() => Promise.reject(new Error("no disk")), {
    name: "save",
    description: "Saves.",
    schema: z.object({}),
  });
  const failing = await agentWith([planned(["save", {}])], { agent: { tools: [broken] } });
  assert.match((await failing.agent.invoke(ask())).messages.at(-1).text, /no disk/);

  const responseFormat = toolStrategy(z.object({ word: z.string() }));
  const { agent } = await agentWith([planned([responseFormat[0].name, { word: "fig" }])], {
    agent: { responseFormat },
  });
  assert.deepEqual((await agent.invoke(ask())).structuredResponse, { word: "fig" });

  const refusal = Object.assign(new Error("Incorrect API key"), { status: 401 });
  await assert.rejects(
    (await agentWith([fakeModel().alwaysThrow(refusal)])).agent.invoke(ask()),
    (error) => error === refusal,
  );
});

test("a message that was edited in place is measured and sent as it is now", async () => {
  const { agent, middleware } = await agentWith([planned()]);
  const [messages, config] = [[new HumanMessage("Short.")], { configurable: { thread_id: "t1" } }];
  const size = async () => (await middleware.context("t1")).explain().tokens;
  await agent.invoke({ messages }, config);
  const before = await size();
  messages[0].content = pageOf(1);
  assert.match((await agent.invoke({ messages }, config)).messages.at(-1).text, /#1 /);
  assert.ok((await size()) > before + 300);
});
