import assert from "node:assert/strict";
import { test } from "node:test";
import * as v7 from "ai";
import { MockLanguageModelV4 } from "ai/test";
import * as v6 from "ai-6";
import { MockLanguageModelV3 } from "ai-6/test";
import { createContext } from "contextfold";
import { z } from "zod";
import { aiSdk as dialect } from "../support/dialects/index.js";
import { SUMMARY } from "../support/scenario.js";
import { filler, png } from "../support/text.js";
import { afterSwitch, compacted } from "./support.js";

const [format, id] = ["ai-sdk", "claude-sonnet-4-5"];
const open = (options) => createContext({ format, models: [{ id, contextWindow: 16_000 }], ...options });
const measure = async (body) => (await (await open()).prepare(body)).tokens;
const later = [...dialect.step({ says: filler(200) }), ...dialect.user("Go on.")];
const call = (toolCallId, input = {}) => ({ type: "tool-call", toolCallId, toolName: "read", input });
const result = (toolCallId, output) => ({ type: "tool-result", toolCallId, toolName: "read", output });

test("every type of output is stubbed as a valid one, and an error stays an error", async () => {
  const long = (seed) => filler(900, seed);
  const outputs = [
    { type: "text", value: long(1), providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } },
    { type: "json", value: { log: long(2) } },
    { type: "error-text", value: long(3) },
    { type: "error-json", value: { log: long(4) } },
    { type: "execution-denied", reason: long(5) },
    { type: "content", value: [{ type: "text", text: long(6) }] },
  ];
  const messages = [
    ...dialect.user("Work."),
    { role: "assistant", content: outputs.map((_, index) => call(`c${index}`)) },
    { role: "tool", content: outputs.map((output, index) => result(`c${index}`, output)) },
    ...later,
  ];
  const { request, archive } = await compacted(format, id, { messages });
  await v7.validateModelMessages({ messages: request.messages });
  const shown = request.messages.at(-3).content.map(({ output }) => output);
  assert.deepEqual(
    shown.map(({ type }) => type),
    ["text", "text", "error-text", "error-text", "execution-denied", "content"],
  );
  assert.deepEqual(shown[0].providerOptions, outputs[0].providerOptions);
  for (const [index, output] of shown.entries()) {
    assert.match(JSON.stringify(output), /archived as/);
    assert.ok(archive.some((text) => text.includes(long(index + 1))));
  }
});

test("approvals, the calls they are about, custom parts and a provider's own results are never rewritten", async () => {
  const content = [
    { type: "custom", kind: "acme.note" },
    { ...call("s"), providerExecuted: true },
    result("s", { type: "json", value: [filler(300, 1)] }),
    call("a", { text: filler(300, 2) }),
    { type: "tool-approval-request", approvalId: "p", toolCallId: "a" },
  ];
  const approval = { role: "tool", content: [{ type: "tool-approval-response", approvalId: "p", approved: true }] };
  const answer = { role: "tool", content: [result("a", { type: "text", value: filler(3000) })] };
  const messages = [...dialect.user("Work."), { role: "assistant", content }, approval, answer, ...later];
  const { request } = await compacted(format, id, { messages });
  assert.deepEqual(request.messages.slice(-5, -3), messages.slice(-5, -3));
  assert.match(request.messages.at(-3).content[0].output.value, /archived as/);
});

test("an image costs the same as bytes, base64 or a data URL, and comes back from the archive", async () => {
  const [base64, mediaType] = [png(6000, 40_000), "image/png"];
  const bytes = Buffer.from(base64, "base64");
  const url = `data:${mediaType};base64,${base64}`;
  const padded = Uint8Array.from([0, ...bytes]).subarray(1);
  const parts = [
    ...[base64, url, new URL(url), bytes, padded, Uint8Array.from(bytes).buffer].map((image) => ({
      type: "image",
      image,
      mediaType,
    })),
    ...[bytes, { type: "data", data: bytes }, { type: "url", url: new URL(url) }].map((data) => ({
      type: "file",
      data,
      mediaType,
    })),
  ];
  const sizes = new Set();
  for (const part of parts) {
    const message = { role: "user", content: [part] };
    sizes.add(await measure({ messages: [message] }));
    const { archive } = await compacted(format, id, {
      messages: [...dialect.user("Look."), message, ...later, ...later],
    });
    assert.ok(archive.includes(url));
  }
  assert.equal(sizes.size, 1);
});

test("another vendor gets no reasoning, nor the ids and signatures that belong with it", async () => {
  const content = [
    {
      type: "reasoning",
      text: "",
      providerOptions: { openai: { itemId: "rs_1", reasoningEncryptedContent: "gAAAA" } },
    },
    { type: "reasoning-file", data: png(10, 10), mediaType: "image/png" },
    { ...call("a"), providerOptions: { openai: { itemId: "fc_1", other: 1 } } },
  ];
  const messages = [
    ...dialect.user("Look."),
    { role: "assistant", content },
    { role: "tool", content: [result("a", { type: "text", value: "ok" })] },
  ];
  const request = await afterSwitch(format, ["gpt-5", id], { messages });
  assert.deepEqual(request.messages[1].content, [{ ...call("a"), providerOptions: { openai: { other: 1 } } }]);
});

test("a shortened reply loses the id by which the provider would send the original", async () => {
  const content = [{ type: "text", text: filler(30_000), providerOptions: { openai: { itemId: "msg_1" } } }, call("a")];
  const answer = { role: "tool", content: [result("a", { type: "text", value: "ok" })] };
  const { request } = await compacted(format, id, {
    messages: [...dialect.user("Look."), { role: "assistant", content }, answer],
  });
  const [reply] = request.messages.at(-2).content;
  assert.match(reply.text, /archived as/);
  assert.deepEqual(reply.providerOptions, { openai: {} });
});

test("a tool set's schemas count, however they are written", async () => {
  const schema = z.object({ path: z.string().describe(filler(500)) });
  const plain = z.toJSONSchema(schema);
  for (const inputSchema of [schema, v7.zodSchema(schema), v6.jsonSchema(plain), () => v7.jsonSchema(plain), plain]) {
    assert.ok(
      (await measure({ prompt: "Hi", tools: { read: { inputSchema } } })) >
        500 + (await measure({ prompt: "Hi", tools: { read: {} } })),
    );
  }
});

for (const [version, sdk, Mock] of [
  [6, v6, MockLanguageModelV3],
  [7, v7, MockLanguageModelV4],
]) {
  test(`run goes on from the tools that generateText ${version} has run itself`, async () => {
    const replies = [dialect.response("Reading.", { callsTool: true }), dialect.response("Done.")];
    const model = new Mock({
      modelId: id,
      doGenerate: () => ({ ...replies.shift(), usage: { inputTokens: {}, outputTokens: {} } }),
    });
    const context = await open({ models: [{ id, call: (request) => sdk.generateText(request) }] });
    const tools = { read: sdk.tool({ inputSchema: z.object({}), execute: () => "ok" }) };
    const { messages, text } = await context.run({ model, tools, prompt: "Look." });
    assert.deepEqual(
      messages.map(({ role }) => role),
      ["user", "assistant", "tool", "assistant"],
    );
    assert.equal(text, "Done.");
  });

  test(`generateText ${version} takes a prepared request and a summary request as they are`, async () => {
    const usage = { inputTokens: {}, outputTokens: {} };
    const model = new Mock({ modelId: id, doGenerate: { ...dialect.response(SUMMARY), usage, warnings: [] } });
    const context = await open({ summarize: (request) => sdk.generateText(request) });
    const steps = Array.from({ length: 30 }, (_, n) =>
      dialect.step({ calls: [{ id: `c${n}`, name: "read", input: {}, result: filler(400, n) }] }),
    );
    let reported = 0;
    const { request, compaction } = await context.prepare({
      model,
      system: "You fix bugs.",
      tools: { read: sdk.tool({ inputSchema: z.object({}), execute: () => "ok" }) },
      activeTools: ["read"],
      messages: [...dialect.user("Work."), ...steps.flat()],
      onStepFinish: () => reported++,
    });
    assert.deepEqual(compaction.tiers, ["summary"]);
    await sdk.generateText(request);
    assert.equal(reported, 1, "the summary is not reported as a step");
    const restore = model.doGenerateCalls.at(-1).tools.find(({ name }) => name === "restore_tool_result");
    assert.ok(restore.inputSchema.properties.query);
  });
}

test("a new pin waits while an approval must stay the last message", async () => {
  const context = await createContext({ format: "ai-sdk", models: [{ id: "gpt-5" }] });
  const messages = [
    { role: "user", content: "Delete it." },
    {
      role: "assistant",
      content: [
        { type: "tool-call", toolCallId: "c", toolName: "delete", input: {} },
        { type: "tool-approval-request", approvalId: "a", toolCallId: "c" },
      ],
    },
    { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved: true }] },
  ];
  context.pin("Be careful.");
  assert.equal((await context.prepare({ messages })).request.messages.at(-1), messages.at(-1));
  messages.push({
    role: "tool",
    content: [{ type: "tool-result", toolCallId: "c", toolName: "delete", output: { type: "text", value: "ok" } }],
  });
  assert.match(JSON.stringify((await context.prepare({ messages })).request), /Be careful/);
});
