import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { aiSdk, gemini as dialect, openaiChat } from "../support/dialects/index.js";
import { filler } from "../support/text.js";
import { afterSwitch, compacted } from "./support.js";

const [format, id] = ["gemini", "gemini-3-pro-preview"];
const STAND_IN = "skip_thought_signature_validator";
const open = () => createContext({ format, models: [{ id, contextWindow: 16_000 }] });
const calls = ["a", "b"].map((call) => ({ id: call, name: "read", input: {}, result: "ok" }));
const later = [...dialect.step({ says: filler(200) }), ...dialect.user("Go on.")];

test("the REST body, in either case, and the SDK's body are read alike and keep their shapes", async () => {
  const [contents, system, read] = [dialect.user("Hi"), { parts: [{ text: filler(300) }] }, [{ name: "read" }]];
  const tools = [{ googleSearch: {} }, { functionDeclarations: read }];
  const bodies = [
    { contents, systemInstruction: system, tools, generationConfig: { maxOutputTokens: 64_000 } },
    {
      contents,
      system_instruction: system,
      tools: [tools[0], { function_declarations: read }],
      generation_config: { max_output_tokens: 64_000 },
    },
    { model: id, contents, config: { systemInstruction: filler(300), tools, maxOutputTokens: 64_000 } },
  ];
  const [rest, snake, sdk] = await Promise.all(bodies.map(async (body) => (await open()).prepare(body)));
  assert.ok(rest.tokens > 300 && rest.tokens === snake.tokens && rest.tokens === sdk.tokens);
  for (const [index, { request }] of [rest, snake, sdk].entries())
    assert.deepEqual(Object.keys(request), Object.keys(bodies[index]));
  const limit = rest.request.generationConfig.maxOutputTokens;
  assert.ok(limit < 16_000);
  assert.deepEqual(
    [snake.request.generation_config, sdk.request.config.maxOutputTokens],
    [{ max_output_tokens: limit }, limit],
  );
  const names = snake.request.tools[1].function_declarations.map(({ name }) => name);
  assert.deepEqual(names, ["read", "restore_tool_result"]);
  assert.deepEqual(sdk.request.config.tools, rest.request.tools);
});

test("the SDK's short forms of contents all mean one user turn", async () => {
  const text = filler(100);
  const forms = [dialect.user(text), text, [text], { text }, [{ text }], { parts: [{ text }] }, [{ parts: { text } }]];
  const sizes = await Promise.all(
    forms.map(async (contents) => (await (await open()).prepare({ model: id, contents })).tokens),
  );
  assert.equal(new Set(sizes).size, 1);
  assert.equal((await (await open()).prepare({ model: id, contents: text })).request.contents, text);
});

test("a stubbed call keeps its signature, and a stubbed response stays an object with its name and id", async () => {
  const rows = { rows: [filler(3000)], count: 1 };
  const contents = [
    ...dialect.user("Work."),
    {
      role: "model",
      parts: [{ function_call: { id: "x", name: "save", args: { text: filler(2000) } }, thought_signature: "c2ln" }],
    },
    { role: "user", parts: [{ function_response: { id: "x", name: "save", response: rows } }] },
    ...later,
  ];
  const { request, archive } = await compacted(format, id, { contents });
  const [[call], [{ function_response: response }]] = request.contents.slice(-4).map(({ parts }) => parts);
  assert.equal(call.thought_signature, "c2ln");
  assert.match(call.function_call.args._archived, /archived as/);
  assert.match(response.response.output, /^\[save result archived/);
  assert.deepEqual([response.id, response.name], ["x", "save"]);
  assert.ok(archive.includes(JSON.stringify(rows)));
});

test("another vendor gets no thoughts or signatures, nor the empty part that carried one", async () => {
  const [reply, responses] = dialect.step({ thinking: "Hm.", says: "Reading.", calls });
  reply.parts.push({ text: "", thoughtSignature: "c2ln" });
  const body = { contents: [...dialect.user("Look."), reply, responses] };
  const call = { functionCall: { name: "read", args: {} } };
  assert.deepEqual((await afterSwitch(format, [id, "gemma-3"], body)).contents[1].parts, [
    { text: "Reading." },
    call,
    call,
  ]);
  const theirs = await afterSwitch(format, ["gemma-3", "gemini-3-flash"], body);
  assert.deepEqual(theirs.contents[1].parts, [{ text: "Reading." }, { ...call, thoughtSignature: STAND_IN }, call]);
  assert.equal((await afterSwitch(format, [id, "gemma-3", "gemini-3-flash"], body)).contents[1], reply);
});

for (const [each, signatures] of [
  [openaiChat, (reply) => reply.tool_calls.map((call) => call.extra_content?.google.thought_signature)],
  [aiSdk, (reply) => reply.content.map((call) => call.providerOptions?.google?.thoughtSignature)],
]) {
  test(`${each.format}: Gemini gets a stand-in signature on another vendor's first call, and only Gemini`, async () => {
    const body = { messages: [...each.user("Look."), ...each.step({ calls })] };
    const signed = await afterSwitch(each.format, ["gpt-4o", id], body);
    assert.deepEqual(signatures(signed.messages[1]), [STAND_IN, undefined]);
    for (const [models, given] of [
      [["gpt-4o", id, "gpt-5"], body],
      [[id, "gpt-5"], signed],
      [[id], body],
    ]) {
      assert.deepEqual(signatures((await afterSwitch(each.format, models, given)).messages[1]), [undefined, undefined]);
    }
  });
}
