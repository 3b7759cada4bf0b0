// Errors as the real clients throw them, from a loopback server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { ChatOpenAI } from "@langchain/openai";
import { generateText } from "ai";
import { loadCore } from "contextfold";
import OpenAI from "openai";
import { loopback, reply } from "../support/loopback.js";

const { classifyError } = await loadCore();
const [apiKey, model, messages] = ["key", "m", [{ role: "user", content: "Is a rate limit a quota?" }]];

const clients = {
  openai: (baseURL, timeout) =>
    new OpenAI({ baseURL, apiKey, timeout, maxRetries: 0 }).chat.completions.create({ model, messages }),
  Anthropic: (baseURL, timeout) =>
    new Anthropic({ baseURL, apiKey, timeout, maxRetries: 0 }).messages.create({ model, messages, max_tokens: 9 }),
  Google: (baseUrl) =>
    new GoogleGenAI({ apiKey, httpOptions: { baseUrl } }).models.generateContent({ model, contents: "Hi" }),
  "AI SDK": (baseURL, timeout) =>
    generateText({ model: createOpenAI({ baseURL, apiKey }).chat(model), messages, timeout, maxRetries: 0 }),
  LangChain: (baseURL, timeout) =>
    new ChatOpenAI({ model, apiKey, timeout, maxRetries: 0, configuration: { baseURL } }).invoke(messages),
};

async function classified(t, call, answer, timeout) {
  const url = await loopback(t, (_, response) => answer(response));
  return call(url, timeout).then(assert.fail, classifyError);
}

const failing = (status, message, headers) => (response) => reply(response, status, { error: { message } }, headers);

for (const [name, call] of Object.entries(clients)) {
  test(`reads the errors of ${name}'s client`, async (t) => {
    const overflow = await classified(t, call, failing(400, "prompt is too long: 9100 tokens > 8192 maximum"));
    assert.deepEqual(overflow, { kind: "context_overflow", limit: 8192, requested: 9100 });
    const cap = await classified(t, call, failing(400, "max_tokens: 9000 > 4096, which is the maximum allowed"));
    assert.deepEqual(cap, { kind: "max_tokens", limit: 4096, requested: 9000 });
    const limited = await classified(t, call, failing(429, "Too many tokens. Retry in 3s.", { "retry-after": "3" }));
    assert.deepEqual(limited, { kind: "rate_limit", retryAfterMs: 3000 });
    for (const [status, kind] of Object.entries({
      400: "invalid_request",
      401: "auth",
      402: "quota",
      529: "overloaded",
    })) {
      assert.deepEqual(await classified(t, call, failing(Number(status), "No.")), { kind });
    }
    assert.deepEqual(await classified(t, call, (response) => response.destroy()), { kind: "network" });
    // Google's client reports a time-out as a plain abort.
    if (name !== "Google") assert.deepEqual(await classified(t, call, () => {}, 30), { kind: "timeout" });
  });
}

test("reads only the last attempt of the AI SDK's retries", async (t) => {
  const answers = [failing(429, "Rate limit reached", { "retry-after-ms": "1" }), failing(400, "Input is too long.")];
  const call = (baseURL) => generateText({ model: createOpenAI({ baseURL, apiKey }).chat(model), messages });
  assert.deepEqual(await classified(t, call, (response) => answers.shift()(response)), { kind: "context_overflow" });
});

test("reads an error in the shape of AWS's client", () => {
  const aws = (name, message, httpStatusCode) =>
    Object.assign(new Error(message), { name, $metadata: { httpStatusCode } });
  assert.equal(classifyError(aws("ThrottlingException", "Too many tokens.", 400)).kind, "rate_limit");
  assert.equal(classifyError(aws("ModelTimeoutException", "The model took too long.", 408)).kind, "timeout");
});
