// Failures in the middle of a reply, through LangChain's own OpenAI client on a scripted `fetch`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { BaseLanguageModel } from "@langchain/core/language_models/base";
import { ChatOpenAI } from "@langchain/openai";
import { contextfold } from "contextfold/langchain";
import { createAgent, initChatModel } from "langchain";

// With `streaming`, the client would download a vocabulary to estimate its usage.
BaseLanguageModel.prototype.getNumTokens = async () => 0;

const FAILURE = { error: { message: "The server is overloaded", type: "server_error" } };

/** Streams each string as a piece of text, waits for each number, and sends anything else as it is. */
function settings(...events) {
  const signals = [];
  async function* lines(signal) {
    for (const event of events) {
      const chunk = { id: "chat", choices: [{ index: 0, delta: { role: "assistant", content: event } }] };
      if (typeof event === "number") await delay(event, undefined, { signal });
      else yield Buffer.from(`data: ${JSON.stringify(typeof event === "string" ? chunk : event)}\n\n`);
    }
  }
  async function fetch(_, { signal }) {
    signals.push(signal);
    return new Response(ReadableStream.from(lines(signal)), { headers: { "content-type": "text/event-stream" } });
  }
  return { signals, model: "gpt-4o", apiKey: "none", maxRetries: 0, streaming: true, configuration: { fetch } };
}

const input = { messages: "Hi" };
const READERS = {
  async messages(agent, hear) {
    for await (const [message] of await agent.stream(input, { streamMode: "messages" })) hear(message.text);
  },
  async "events, version 2"(agent, hear) {
    for await (const { event, data } of agent.streamEvents(input, { version: "v2" }))
      if (event === "on_chat_model_stream") hear(data.chunk.text);
  },
  async "events, version 3"(agent, hear) {
    for await (const { params } of await agent.streamEvents(input, { version: "v3" }))
      hear(params.data?.delta?.text ?? "");
  },
  callback: (agent, hear) => agent.invoke(input, { callbacks: [{ handleLLMNewToken: hear, awaitHandlers: true }] }),
};

async function listen(read, first, options) {
  const models = [first, new ChatOpenAI({ ...settings("Second."), model: "gpt-4o-mini" })];
  const agent = createAgent({ model: first, middleware: [await contextfold({ models, ...options })] });
  let heard = "";
  const error = await read(agent, (text) => {
    heard += text;
  }).then(
    () => undefined,
    ({ message }) => message,
  );
  return { heard, error };
}

for (const [name, read] of Object.entries(READERS)) {
  test(`a reader of ${name} gets a fallback before the first output, and the error after it`, async () => {
    const early = await listen(read, new ChatOpenAI(settings("", FAILURE)));
    assert.deepEqual(early, { heard: "Second.", error: undefined });
    const late = await listen(read, new ChatOpenAI(settings("First, ", 20, FAILURE)));
    assert.equal(late.heard, "First, ");
    assert.match(late.error, /overloaded/);
  });
}

test("a model from initChatModel is watched too", async () => {
  const model = await initChatModel("openai:gpt-4o", settings("First, ", 20, FAILURE));
  assert.equal((await listen(READERS.messages, model)).heard, "First, ");
});

test("output that nobody reads does not prevent a fallback", async () => {
  const read = async (agent, hear) => hear((await agent.invoke(input)).messages.at(-1).text);
  assert.equal((await listen(read, new ChatOpenAI(settings("First, ", FAILURE)))).heard, "Second.");
});

test("the time limit aborts a call without output, and leaves a stream that has begun", async () => {
  const silent = settings("", 60_000, "Late.");
  assert.equal((await listen(READERS.messages, new ChatOpenAI(silent), { timeoutMs: 400 })).heard, "Second.");
  assert.ok(silent.signals[0].aborted);
  const slow = new ChatOpenAI(settings("Slow, ", 600, "but whole."));
  assert.equal((await listen(READERS.messages, slow, { timeoutMs: 400 })).heard, "Slow, but whole.");
});

test("a streamed reply's usage is observed", async () => {
  const usage = { choices: [], usage: { prompt_tokens: 333, completion_tokens: 1, total_tokens: 334 } };
  const model = new ChatOpenAI(settings("Hello.", usage));
  const middleware = await contextfold({ models: [model] });
  const agent = createAgent({ model, middleware: [middleware] });
  const config = { streamMode: "messages", configurable: { thread_id: "t" } };
  for await (const _ of await agent.stream(input, config));
  assert.match(JSON.stringify((await middleware.context("t")).state().gauge), /\b333\b/);
});
