// Agents inside agents, and hooks that replace a reply.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { contextfold } from "contextfold/langchain";
import { AIMessage, createAgent, createMiddleware, tool } from "langchain";
import { z } from "zod";
import { serveModels } from "../support/providers.js";
import { SUMMARY } from "../support/scenario.js";
import { chat } from "./script.js";

const thread = { recursionLimit: 100, configurable: { thread_id: "t" } };

/** `script` answers the steps. Summaries are counted. */
async function serve(t, script) {
  const served = { summaries: 0, steps: [] };
  const baseURL = await serveModels(t, (body) => {
    if (!/Write the summary/.test(JSON.stringify(body.messages.at(-1)))) {
      served.steps.push(JSON.stringify(body.messages));
      return script(body);
    }
    served.summaries++;
    return { says: SUMMARY };
  });
  const model = new ChatOpenAI({ model: "gpt-4o", apiKey: "none", maxRetries: 0, configuration: { baseURL } });
  const open = (options) => contextfold({ models: [{ model, contextWindow: 8000 }], ...options });
  return Object.assign(served, { model, open });
}

const searches = (query) => ({ calls: { name: "restore_tool_result", input: { query } } });

for (const isShared of [true, false]) {
  test(`a sub-agent with ${isShared ? "the same" : "its own"} middleware has its own state, and is forgotten with the thread`, async (t) => {
    let calls = 0;
    const served = await serve(t, ({ messages, tools }) => {
      if (tools?.some((each) => each.function.name === "delegate"))
        return calls++ < 3 ? { calls: { name: "delegate", input: {} } } : { says: "Done." };
      const last = messages.at(-1);
      return last.role === "tool" ? { says: /kumquat \d+/.exec(last.content)?.[0] ?? "Lost." } : searches("kumquat");
    });
    const map = new Map();
    const store = {
      get: (key) => map.get(key),
      set: (key, text) => map.set(key, text),
      delete: (key) => map.delete(key),
    };
    const middleware = await served.open({ store });
    const { model } = served;
    const helper = createAgent({ model, middleware: [isShared ? middleware : await served.open({ store })] });
    const work = async (number) => {
      const messages = chat(15, 100).with(1, { role: "assistant", content: `It is kumquat ${number}.` });
      return (await helper.invoke({ messages: [...messages, ...chat(3, 200).slice(1)] })).messages.at(-1).text;
    };
    const both = async () => (await Promise.all([work(1), work(2)])).join();
    const delegate = tool(both, { name: "delegate", description: "Delegates.", schema: z.object({}) });
    await (await middleware.context("t")).pin("No deploys.");

    const agent = createAgent({ model, tools: [delegate], middleware: [middleware] });
    const { messages } = await agent.invoke({ messages: chat(17) }, thread);
    const results = messages.filter(({ type }) => type === "tool").map(({ text }) => text);
    assert.deepEqual(results, Array(3).fill("kumquat 1,kumquat 2"));
    assert.equal(served.summaries, 1 + 3 * 2, "one for each history");
    assert.ok(served.steps.every((step) => step.includes("No deploys.")));
    await (await served.open({ store })).forget("t");
    assert.deepEqual([...map.keys()], []);
  });
}

test("an agent that is a node of a graph goes on from turn to turn, in any process", async (t) => {
  const served = await serve(t, () => ({ says: "Done." }));
  const [store, checkpointer] = [new Map(), new MemorySaver()];
  for (const messages of [chat(17), "And then?", "And now?"]) {
    const agent = createAgent({ model: served.model, middleware: [await served.open({ store })] });
    const graph = new StateGraph(MessagesAnnotation).addNode("agent", agent.graph).addEdge(START, "agent");
    await graph.compile({ checkpointer }).invoke({ messages }, thread);
  }
  assert.equal(served.summaries, 1);
  const context = await (await served.open({ store })).context("t");
  assert.ok(context.archived().length > 0);
  await context.deleteArchive();
  assert.ok([...store.values()].every((text) => !text.includes("#1 ")));
});

test("a conversation without a name keeps its archive when a hook replaces the reply", async (t) => {
  const served = await serve(t, ({ messages }) =>
    messages.at(-1).role === "tool" ? { says: messages.at(-1).content } : searches("kumquat"),
  );
  const replacing = createMiddleware({
    name: "replacing",
    afterModel({ messages }) {
      const { id, content, tool_calls } = messages.at(-1);
      return { messages: [new AIMessage({ id, content, tool_calls })] };
    },
  });
  const agent = createAgent({ model: served.model, middleware: [replacing, await served.open()] });
  const ask = async (number) => {
    const messages = chat(21).with(1, { role: "assistant", content: `It is kumquat ${number}.` });
    return [...new Set((await agent.invoke({ messages })).messages.at(-1).text.match(/kumquat \d+/g))].join();
  };
  assert.deepEqual(await Promise.all([1, 2].map(ask)), ["kumquat 1", "kumquat 2"]);
  assert.equal(served.summaries, 2);
});
