import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { sizeOf } from "../support/auditor.js";
import { aiSdk, anthropic, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { scenario } from "../support/scenario.js";

const OK = openaiChat.response("Done.");
const busy = { status: 503, message: "The model is overloaded." };
const retry = { baseDelayMs: 1 };

/** A scripted model that throws `failures` in turn, and then answers. */
function model(id, failures = [], more = {}) {
  const requests = [];
  const call = (request) => {
    requests.push(request);
    if (requests.length <= failures.length) throw failures[requests.length - 1];
    return OK;
  };
  return [{ id, contextWindow: 128_000, call, ...more }, requests];
}

/** A scripted server whose real window is `served`. */
const serving = (served, wording) => (request) => {
  const requested = sizeOf(openaiChat, request) + (openaiChat.outputLimit(request) ?? 0);
  if (requested > served) throw { status: 400, message: wording(requested) };
  return OK;
};

async function sending(models, options) {
  const talk = await scenario({ models, summarize: false, retry, ...options });
  return {
    ...talk,
    send: (extra, how) => talk.context.send(talk.body(extra), how),
    types: () => talk.events.map(({ type }) => type),
  };
}

test("an overflow teaches the window, and the request is compacted and sent again", async () => {
  const call = serving(
    8000,
    (requested) => `This model's maximum context length is 8000 tokens. However, you requested ${requested} tokens.`,
  );
  const talk = await sending([{ id: "gpt-4o", call }]);
  talk.work(40);
  const { response, compaction } = await talk.send();
  assert.deepEqual([response, compaction.reason], [OK, "overflow"]);
  const { contextWindow, windowSource } = talk.context.explain();
  assert.deepEqual([contextWindow, windowSource], [8000, "learned"]);
});

test("an overflow with no figures is still recovered from", async () => {
  const talk = await sending([{ id: "gpt-4o", call: serving(8000, () => "Input is too long for requested model.") }]);
  talk.work(100);
  assert.equal((await talk.send()).response, OK);
});

test("a guess at the window is dropped when no answer bears it out", async () => {
  const call = () => Promise.reject({ status: 400, message: "Your input exceeds the context window of this model." });
  const talk = await sending([{ id: "gpt-4o", call }]);
  await assert.rejects(talk.send(), { code: "model_failed" });
  assert.equal(talk.context.explain().contextWindow, 128_000);
});

test("an overflow that needs only a smaller output limit compacts nothing", async () => {
  for (const wording of [
    () => "Please reduce the length of the messages or completion.",
    (n) => `Prompt contains ${n} tokens, too large for model with 32000 maximum context length`,
  ]) {
    const talk = await sending([{ id: "gpt-4o", call: serving(32_000, wording) }]);
    talk.work(5);
    const { request, compaction } = await talk.send({ max_completion_tokens: 100_000 });
    assert.equal(compaction, undefined);
    assert.ok(request.max_completion_tokens > 10_000);
  }
});

test("an output cap is learned once", async () => {
  const [entry, requests] = model("m", [
    { status: 400, message: "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]" },
  ]);
  const talk = await sending([entry]);
  await talk.send({ max_completion_tokens: 20_000 });
  await talk.send({ max_completion_tokens: 20_000 });
  assert.deepEqual(requests.map(openaiChat.outputLimit), [20_000, 8192, 8192]);
});

test("a rate limit that speaks of tokens causes no compaction, and Retry-After is kept to", async () => {
  const limited = {
    status: 429,
    message: "Too many tokens, please reduce the prompt length",
    headers: { "retry-after-ms": "40" },
  };
  const [entry, requests] = model("gpt-4o", [limited]);
  const talk = await sending([entry]);
  talk.work(30);
  await talk.send();
  assert.deepEqual(requests[1], requests[0]);
  assert.deepEqual(talk.events, [{ type: "retry", model: "gpt-4o", reason: "rate_limit", waitMs: 40 }]);
});

test("a fallback is refitted to its own window, without the other vendor's reasoning", async () => {
  const [first] = model("claude-sonnet-4-5", [{ ...busy, headers: { "retry-after-ms": "60" } }], {
    contextWindow: 200_000,
  });
  const [second] = model("glm-4.6", [], { contextWindow: 16_000 });
  const talk = await sending([first, second], { dialect: anthropic });
  talk.work(60, 400, { thinking: "Hmm." });
  const { model: id, request, threshold } = await talk.send();
  assert.deepEqual([id, request.model, threshold], ["glm-4.6", "glm-4.6", 8000]);
  assert.ok(sizeOf(anthropic, request) < 8000 && !JSON.stringify(request).includes("signature"));
  await setTimeout(80);
  assert.equal((await talk.send()).model, "claude-sonnet-4-5");
});

test("the next call stays with the fallback while the first model rests", async () => {
  const [[first, requests], [second]] = [model("a", [busy]), model("b")];
  const talk = await sending([first, second]);
  assert.deepEqual([(await talk.send()).model, (await talk.send()).model, requests.length], ["b", "b", 1]);
});

test("a fallback that is too small is passed over", async () => {
  const talk = await sending([model("a", [busy])[0], model("tiny", [], { contextWindow: 100 })[0]]);
  assert.equal((await talk.send()).model, "a");
});

test("retries are bounded, and the error keeps its cause", async () => {
  const [entry, requests] = model("m", Array(99).fill(busy));
  const talk = await sending([entry], { retry: { ...retry, maxRetries: 2 } });
  await assert.rejects(talk.send(), {
    code: "model_failed",
    cause: busy,
    details: { status: 503, kind: "overloaded", model: "m" },
  });
  assert.equal(requests.length, 3);
});

test("any other error is thrown at once, and a quoted key goes no further", async () => {
  const [[first], [second, requests]] = [
    model("a", [{ status: 401, message: "Incorrect API key provided: hunter2" }]),
    model("b"),
  ];
  const talk = await sending([first, second]);
  await assert.rejects(talk.send(), (error) => error.details.kind === "auth" && !error.message.includes("hunter2"));
  assert.equal(requests.length, 0);
});

test("a call that hangs is timed out and told to stop", async () => {
  let given;
  const call = (_, { signal }) => new Promise(() => (given = signal));
  const talk = await sending([{ id: "a", call }, model("b")[0]], { timeoutMs: 100 });
  assert.deepEqual([(await talk.send()).model, given.aborted], ["b", true]);
});

test("an error that arrives as a body or a fetch response is an error", async () => {
  const answers = [{ error: { code: 429, message: "Rate limit exceeded" } }, new Response("busy", { status: 503 }), OK];
  const talk = await sending([{ id: "m", call: () => answers.shift() }]);
  assert.equal((await talk.send()).response, OK);
});

test("an abort during the call or the back-off leaves the state as it was", async () => {
  for (const outcome of [
    () => new Promise(() => {}),
    () => Promise.reject({ ...busy, headers: { "retry-after": "30" } }),
  ]) {
    const controller = new AbortController();
    const call = () => setTimeout(5).then(() => controller.abort()) && outcome();
    const talk = await sending([{ id: "gpt-4o", contextWindow: 16_000, call }], { store: new Map() });
    talk.work(30);
    const before = talk.context.state();
    await assert.rejects(talk.send({}, { signal: controller.signal }), { code: "aborted" });
    assert.deepEqual(talk.context.state(), before);
  }
});

test("a stream is retried until its first event, then passed through with its usage observed", async () => {
  let calls = 0;
  async function* call() {
    if (++calls === 1) throw busy;
    yield { choices: [{ delta: { content: "Hi" } }] };
    yield { choices: [], usage: { prompt_tokens: 777 } };
    throw busy;
  }
  const talk = await sending([{ id: "gpt-4o", call }]);
  const { response } = await talk.send({ stream: true });
  const seen = [];
  await assert.rejects(async () => {
    for await (const event of response) seen.push(event);
  }, busy);
  assert.deepEqual([seen.length, calls, (await talk.prepare()).tokens], [2, 2, 777]);
});

const overloaded = { type: "error", error: { type: "overloaded_error" } };
for (const [dialect, ...failures] of [
  [anthropic, [{ type: "message_start" }, { type: "ping" }, overloaded]],
  [openaiChat, [{ choices: [{ delta: { role: "assistant", content: "" } }] }, overloaded]],
  [
    openaiResponses,
    [{ type: "response.created" }, { type: "response.failed", response: { error: { code: "server_error" } } }],
    [{ type: "response.created" }, { type: "error", code: "rate_limit_exceeded" }],
  ],
  [aiSdk, [{ type: "stream-start" }, { type: "error", error: new Error("Overloaded") }]],
]) {
  test(`${dialect.format}: a stream that fails after opening, but before any output, is retried`, async () => {
    const answer = [failures[0][0], { type: "text-delta", choices: [{ delta: { content: "Hi" } }] }];
    const call = () => ReadableStream.from(failures.shift() ?? answer);
    const { response } = await (await sending([{ id: dialect.model, call }], { dialect })).send({ stream: true });
    assert.deepEqual(await Array.fromAsync(response), answer);
  });
}

test("a reply to a silently truncated prompt never reaches the caller", async () => {
  const call = (request) => {
    const size = sizeOf(openaiChat, request);
    return { ...OK, wasCut: size > 4096, usage: { prompt_tokens: size > 4096 ? 4000 : size } };
  };
  const talk = await sending([{ id: "llama3.2:3b", call }]);
  for (let turn = 0; turn < 40; turn++) {
    talk.work(1, 250);
    assert.equal((await talk.send()).response.wasCut, false);
  }
  assert.equal(talk.context.explain().contextWindow, 4096);
});

test("an error handed back from the caller's own loop refits the next request", async () => {
  const talk = await scenario({ window: 200_000 });
  talk.work(60);
  await talk.prepare();
  const { kind, limit } = talk.context.observeError({
    status: 400,
    message: "prompt is too long: 26000 tokens > 16000 maximum",
  });
  const { tokens, threshold } = await talk.prepare();
  assert.deepEqual([kind, limit, threshold, tokens <= 8000], ["context_overflow", 16_000, 8000, true]);
});

test("the summariser can itself use send", async () => {
  const talk = await sending([model("gpt-4o", [], { contextWindow: 16_000 })[0]], {
    summarize: async (request) => (await talk.context.send(request)).response,
  });
  talk.work(22);
  assert.deepEqual((await talk.send()).compaction.tiers, ["summary"]);
});

test("dispose ends a call, a back-off, a summary and whatever is queued behind them", async () => {
  const signals = [];
  const hang = (_, { signal }) => new Promise(() => signals.push(signal));
  const [failing] = model("m", [{ ...busy, headers: { "retry-after": "50" } }]);
  const hanging = { id: "m", contextWindow: 16_000, call: hang };
  for (const [each, summarize] of [
    [hanging, false],
    [failing, false],
    [hanging, hang],
  ]) {
    const talk = await sending([each], { summarize, counter: false });
    talk.work(30);
    const pending = [talk.send(), talk.send()].map((sent) => sent.catch(({ code }) => code));
    await setTimeout(20);
    talk.context.dispose();
    assert.deepEqual(await Promise.all(pending), ["disposed", "disposed"]);
  }
  assert.deepEqual(
    signals.map(({ aborted }) => aborted),
    [true, true],
  );
});
