import assert from "node:assert/strict";
import { test } from "node:test";
import { discoverLlamaCpp, discoverLMStudio, discoverOllama, discoverOpenRouter, discoverVllm } from "contextfold";
import { loopback, reply } from "../support/loopback.js";

/** A server whose routes are bodies, or functions that return one. */
function serve(t, routes) {
  return loopback(t, (request, response) => {
    const route = routes[request.url];
    const body = typeof route === "function" ? route(request) : route;
    reply(response, body ? 200 : 404, body ?? { error: "not found" });
  });
}

const trained = { model_info: { "llama.rope.scaling.original_context_length": 512, "llama.context_length": 8192 } };

test("Ollama: a running model has the window it was loaded with", async (t) => {
  const models = [
    { name: "llama3:70b", context_length: 32_768 },
    { name: "llama3:latest", context_length: 4096 },
  ];
  const baseUrl = await serve(t, { "/api/ps": { models }, "/api/show": trained });
  for (const ending of ["", "/", "/v1", "/V1//", "/api", "/v1/chat/completions", "/api/chat", "/v1 \r\n", "/?a=1#b"]) {
    assert.equal(await discoverOllama({ baseUrl: ` ${baseUrl}${ending}` })("Llama3"), 4096);
  }
  assert.equal(await discoverOllama({ baseUrl: new URL(baseUrl) })("llama3:70b"), 32_768);
});

test("Ollama: a model at rest has its Modelfile's window, up to the training maximum", async (t) => {
  const show = ({ body }) => ({ ...trained, parameters: `stop     "<|end|>"\r\nnum_ctx  ${body.model}` });
  const discover = discoverOllama({ baseUrl: await serve(t, { "/api/ps": { models: [] }, "/api/show": show }) });
  assert.equal(await discover("2048"), 2048);
  assert.equal(await discover("65536"), 8192);
});

test("Ollama: a model with no window of its own is loaded to find the server's", async (t) => {
  const models = [];
  const baseUrl = await serve(t, {
    "/api/ps": { models },
    "/api/show": ({ body }) => (body.model === "small:1b" ? trained : undefined),
    "/api/generate": ({ body }) => ({ done: models.push({ name: body.model, context_length: 4096 }) > 0 }),
  });
  assert.equal(await discoverOllama({ baseUrl })("absent"), undefined);
  assert.deepEqual(models, []);
  assert.equal(await discoverOllama({ baseUrl })("small:1b"), 4096);
});

test("LM Studio: only a loaded model has a window, in either version of its API", async (t) => {
  const instance = (id, context_length) => ({ id, config: { context_length } });
  const models = [
    { key: "qwen", max_context_length: 131_072, loaded_instances: [instance("a", 16_384), instance("b", 8192)] },
    { key: "idle", max_context_length: 131_072, loaded_instances: [] },
  ];
  const data = [
    { id: "qwen", max_context_length: 131_072, loaded_context_length: 8192 },
    { id: "idle", max_context_length: 131_072 },
  ];
  const current = discoverLMStudio({ baseUrl: `${await serve(t, { "/api/v1/models": { models } })}/v1` });
  // Older versions answer an unknown route with status 200.
  const routes = { "/api/v1/models": { error: "Unexpected endpoint" }, "/api/v0/models": { data } };
  for (const discover of [current, discoverLMStudio({ baseUrl: await serve(t, routes) })]) {
    assert.equal(await discover("qwen"), 8192);
    assert.equal(await discover("idle"), undefined);
  }
  assert.equal(await current("a"), 16_384);
});

test("vLLM: a model has its max_model_len, and an adapter its base model's", async (t) => {
  const data = [
    { id: "Qwen/Qwen3-8B", max_model_len: 12_000 },
    { id: "sql", max_model_len: null, parent: "Qwen/Qwen3-8B" },
  ];
  const discover = discoverVllm({ baseUrl: `${await serve(t, { "/gpu/v1/models": { data } })}/gpu/v1` });
  assert.deepEqual(await Promise.all(["Qwen/Qwen3-8B", "sql", "other"].map((id) => discover(id))), [
    12_000,
    12_000,
    undefined,
  ]);
});

test("llama.cpp: a model has one slot's window, and never the training maximum", async (t) => {
  const ask = async (routes) => discoverLlamaCpp({ baseUrl: await serve(t, routes) })("a&b:Q4");
  const props = (n_ctx) => ({ "/props?model=a%26b%3AQ4": { default_generation_settings: { n_ctx } } });
  const listing = (meta) => ({
    "/v1/models": { data: [{ id: "file.gguf", meta: { n_ctx_train: 131_072, ...meta } }] },
  });
  assert.equal(await ask({ ...props(2048), ...listing({ n_ctx: 8192 }) }), 2048);
  assert.equal(await ask({ ...props(0), ...listing({ n_ctx: 8192 }) }), 8192);
  assert.equal(await ask(listing()), undefined);
});

test("OpenRouter: a model has its top provider's limits, and a free variant its own", async (t) => {
  const data = [
    { id: "z/m", context_length: 200_000, top_provider: { context_length: 131_072, max_completion_tokens: 8192 } },
    { id: "z/m:free", context_length: 32_768, top_provider: { context_length: null, max_completion_tokens: null } },
  ];
  const discover = discoverOpenRouter({ baseUrl: `${await serve(t, { "/api/v1/models": { data } })}/api/v1` });
  assert.deepEqual(await discover("z/m:nitro"), { contextWindow: 131_072, maxOutputTokens: 8192 });
  assert.deepEqual(await discover("z/m:free"), { contextWindow: 32_768 });
  assert.equal(await discover("z/other"), undefined);
});

test("uses the host's fetch, headers and signal", async (t) => {
  const listing = ({ headers }) => ({ data: [{ id: headers.authorization, max_model_len: 4096 }] });
  const urls = [];
  const discover = discoverVllm({
    baseUrl: await serve(t, { "/v1/models": listing }),
    headers: { Authorization: "key" },
    fetch: (url, init) => urls.push(url) && fetch(url, init),
  });
  assert.equal(await discover("key"), 4096);
  assert.equal(urls.length, 1);
  await assert.rejects(discover("key", { signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("says why a server refused, and follows no redirect with a key", async (t) => {
  const elsewhere = await loopback(t, () => assert.fail("the key left its origin"));
  for (const status of [401, 302]) {
    const baseUrl = await loopback(t, (_, response) => reply(response, status, {}, { location: elsewhere }));
    const asked = discoverVllm({ baseUrl, headers: { "x-api-key": "secret" } })("m");
    await assert.rejects(asked, { code: "model_failed", details: { status } });
  }
  assert.throws(() => discoverOllama({ baseUrl: "localhost:11434" }), { code: "invalid_option", field: "baseUrl" });
});

test("says so when the address is that of a web page", async (t) => {
  const baseUrl = await loopback(t, (_, response) => response.end("<!doctype html>"));
  await assert.rejects(discoverOllama({ baseUrl })("m"), { code: "model_failed", message: /other than JSON/ });
});
