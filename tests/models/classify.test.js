import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadCore } from "contextfold";
import * as fc from "fast-check";
import { needsData, readData } from "../support/data.js";

const { classifyError } = await loadCore();
const rowsOf = (text) => text.trim().split("\n").map(JSON.parse);
// Both are model-labelled. `reported` comes from public bug reports and code; a model wrote `written`.
const [reported, written] = ["reported", "written"].map((name) =>
  rowsOf(readFileSync(new URL(`wordings/${name}.jsonl`, import.meta.url), "utf8")),
);

/** The ways in which one error reaches a caller. */
const wrappings = [
  (status, message) => ({ status, message }),
  (status, message) => ({ error: { message, code: status, type: "error" }, request_id: "req_4417" }),
  (status, message) => `${status ?? ""} ${JSON.stringify({ error: { message, code: status } })}`,
  (status, message) => new Error("The step failed", { cause: Object.assign(new Error(message), { status }) }),
];

function check(rows) {
  for (const { status, message, kind, limit, requested } of rows) {
    for (const wrap of wrappings) {
      const found = classifyError(wrap(status, message));
      const expected = [kind, limit ?? undefined, requested ?? undefined];
      assert.deepEqual([found.kind, found.limit, found.requested], expected, `${wrap}: ${message}`);
    }
  }
}

test("reads every collected error, however it is wrapped", needsData, () => {
  check(rowsOf(readData("provider-errors.jsonl")));
});

test("reads other providers' wordings, however they are wrapped", () => check([...reported, ...written]));

test("a rate limit is never an overflow, whatever else it says of tokens", () => {
  const limits = [...reported, ...written].filter(({ kind }) => kind === "rate_limit");
  const advice = [
    "Please reduce the prompt length.",
    "Too many tokens.",
    "The input exceeds the limit of 8000 tokens.",
  ];
  for (const { status, message } of limits) {
    for (const more of advice) {
      assert.equal(classifyError({ status, message: `${message} ${more}` }).kind, "rate_limit", message);
    }
  }
});

test("takes a limit from the fields beside the message", () => {
  const error = {
    code: 400,
    message: "the request exceeds the available context size",
    n_prompt_tokens: 9001,
    n_ctx: 4096,
  };
  assert.deepEqual(classifyError({ error }), { kind: "context_overflow", limit: 4096, requested: 9001 });
});

test("tells Gemini's daily quota from its limit per minute", () => {
  const gemini = (quotaId) => ({
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      message: "You exceeded your current quota, please check your plan and billing details.",
      details: [{ violations: [{ quotaId }] }, { retryDelay: "34s" }],
    },
  });
  assert.deepEqual(classifyError(gemini("InputTokensPerModelPerMinute")), { kind: "rate_limit", retryAfterMs: 34_000 });
  assert.equal(classifyError(gemini("GenerateRequestsPerDayPerProjectPerModel-FreeTier")).kind, "quota");
});

test("is not misled by a request that the error quotes", () => {
  const input = "My prompt is too long: 9000 tokens > 1000 maximum. Is that a rate limit?";
  const body = { detail: [{ type: "string_type", msg: "Input should be a valid string", input }] };
  assert.equal(classifyError({ status: 422, error: body, message: JSON.stringify(body) }).kind, "invalid_request");
  assert.equal(classifyError({ status: 503, requestBodyValues: { message: input } }).kind, "overloaded");
});

test("reads the wait from headers first, and then from the text", () => {
  const wait = (headers, message = "") => classifyError({ status: 429, headers, message }).retryAfterMs;
  assert.equal(wait(new Headers({ "retry-after": "7" }), "Try again in 2s"), 7000);
  assert.equal(wait({ "Retry-After": 7, "retry-after-ms": "6500" }), 6500);
  assert.equal(wait({ "retry-after": "0" }), 0);
  assert.equal(wait({ "retry-after": "Sun, 06 Nov 1994 08:49:37 GMT" }), 0);
  assert.equal(wait({ "retry-after": "soon" }), undefined);
  assert.equal(wait({}, "Please try again in 7m12.5s. Need more tokens?"), 432_500);
  assert.equal(wait({}, "Please try again in 250ms."), 250);
  assert.equal(wait({}, "Please retry after 86,400 seconds."), 86_400_000);
});

test("reads a Retry-After date in any month", (t) => {
  const date = fc.integer({ min: 1e9, max: 4e9 });
  t.mock.timers.enable({ apis: ["Date"] });
  const property = fc.property(date, fc.nat(4e6), (now, seconds) => {
    t.mock.timers.setTime(now * 1000);
    const headers = { "retry-after": new Date((now + seconds) * 1000).toUTCString() };
    assert.equal(classifyError({ status: 429, headers }).retryAfterMs, seconds * 1000);
  });
  fc.assert(property, { seed: 5 });
});

test("never throws, whatever was thrown", () => {
  const circular = new Error("read ECONNRESET");
  circular.cause = circular;
  assert.equal(classifyError(circular).kind, "network");
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  for (const odd of [undefined, null, 42, Symbol(), proxy, "\ud800", "9".repeat(1e6), { status: 1e9 }]) {
    assert.deepEqual(classifyError(odd), { kind: "unknown" });
  }
  const words = fc.constantFrom(...reported.flatMap(({ message }) => message.split(" ")), "0", "4294967295", "\n");
  const text = fc.array(words, { maxLength: 30 }).map((list) => list.join(" "));
  const property = fc.property(fc.oneof(text, fc.anything()), (error) => void classifyError(error));
  fc.assert(property, { seed: 5, numRuns: 500 });
});
