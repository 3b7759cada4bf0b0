import assert from "node:assert/strict";
import { test } from "node:test";
import { contentsOf, readRecording, readToolSource, replay } from "contextfold/replay";

const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
const [user, reply] = [
  { role: "user", content: "Compare a and b." },
  { role: "assistant", content: "They match." },
];
const text = (text, type = "text") => [{ type, text }];
const files = (make) => ["a", "b"].map((id) => make(id, { path: id }, `text of ${id}`));

/** One session as each agent logs it: a request, two calls at once, their results, and an answer. */
const LOGS = {
  "Claude Code": lines(
    { type: "file-history-snapshot" },
    { type: "user", message: user },
    ...files((id, input, content) => [
      {
        message: {
          id: "msg_1",
          role: "assistant",
          model: "m",
          content: [{ type: "tool_use", id, name: "read", input }],
        },
      },
      { isSidechain: true, message: user },
      { parent_tool_use_id: id, message: reply },
      { message: { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] } },
    ]).flat(),
    { message: { ...reply, model: "<synthetic>" } },
  ),
  Codex: lines(
    { type: "session_meta", payload: { id: "s" } },
    { type: "turn_context", payload: { model: "m" } },
    { type: "event_msg", payload: { type: "user_message", message: user.content } },
    ...[
      { type: "message", role: "user", content: text(user.content, "input_text") },
      ...files((call_id, input) => ({
        type: "function_call",
        call_id,
        name: "read",
        arguments: JSON.stringify(input),
      })),
      ...files((call_id, _, output) => ({ type: "function_call_output", call_id, output })),
      { type: "message", role: "assistant", content: text(reply.content, "output_text") },
    ].map((payload) => ({ type: "response_item", payload })),
  ),
  pi: lines(
    { type: "session" },
    { type: "message_start", message: user },
    ...[
      user,
      { role: "assistant", content: [], stopReason: "aborted" },
      { role: "bashExecution", command: "ls" },
      { role: "assistant", content: files((id, input) => ({ type: "toolCall", id, name: "read", arguments: input })) },
      ...files((toolCallId, _, output) => ({ role: "toolResult", toolCallId, content: text(output) })),
      { role: "assistant", model: "m", content: text(reply.content) },
    ].map((message) => ({ type: "message", message })),
  ),
};
const toolCalls = files((id, args, output) => ({
  id,
  name: "read",
  args,
  result: [{ functionResponse: { id, name: "read", response: { output } } }],
}));
const geminiMessages = [
  { id: "1", type: "user", content: [{ text: user.content }] },
  { id: "2", type: "gemini", content: "", toolCalls },
  { id: "3", type: "info", content: "An update is available." },
  { id: "4", type: "gemini", content: reply.content, model: "m" },
];
LOGS["Gemini CLI, as a document,"] = JSON.stringify({ sessionId: "s", messages: geminiMessages });
LOGS["Gemini CLI, as lines,"] = lines(
  { sessionId: "s" },
  { $set: { messages: geminiMessages.slice(0, 1) } },
  { id: "2", type: "gemini", content: "" },
  ...geminiMessages.slice(1),
  { $set: { lastUpdated: "now" } },
);

for (const [agent, log] of Object.entries(LOGS)) {
  test(`a log of ${agent} replays as the requests that were made`, async () => {
    const recording = readRecording(log);
    const { model, messages } = contentsOf(recording);
    assert.equal(model, "m");
    assert.deepEqual(
      messages.flatMap(({ parts }) => parts.map(({ kind, text }) => `${kind} ${text}`)),
      [
        "text Compare a and b.",
        'call {"path":"a"}',
        'call {"path":"b"}',
        "result text of a",
        "result text of b",
        "text They match.",
      ],
    );
    for await (const { turns, error } of replay(recording)) assert.deepEqual([turns, error], [2, undefined]);
  });
}

test("a sub-agent's own log is read", () => {
  const log = lines(...[user, reply].map((message) => ({ isSidechain: true, message })));
  assert.deepEqual(readRecording(log).body.messages, [user, reply]);
});

test("a conversation is found in an envelope, under a benchmark's name for it, or as a string", () => {
  const messages = [user];
  for (const saved of [
    user,
    { custom_id: "1", body: { messages } },
    { request: { messages }, response: {} },
    { history: messages },
    [{ task_id: 0, traj: messages }],
    { input: user.content },
    { contents: user.content },
    { prompt: user.content },
  ]) {
    const { messages } = contentsOf(readRecording(JSON.stringify(saved)));
    assert.deepEqual(
      messages.map(({ role, parts }) => [role, parts[0].text]),
      [["user", user.content]],
    );
  }
});

test("of several requests the longest is read, and a note says so", () => {
  const { body, note } = readRecording(
    lines({ messages: [user] }, { messages: [user, reply, user] }, { input: "Title?" }),
  );
  assert.equal(body.messages.length, 3);
  assert.match(note, /3 requests.*number 2/);
  assert.equal(readRecording(lines({ messages: [user] })).note, undefined);
});

test("what only resembles a conversation is refused by name", () => {
  for (const [saved, message] of [
    [lines({ kind: "auth", message: "Bad key" }, { kind: "quota" }), /nor messages with a "role"/],
    ["[1, 2]", /nor messages with a "role"/],
    [lines([{ role: "user", parts: text("Hello") }]), /UI messages/],
    [lines({ messages: [{ role: "user", content: [{ text: "Hello" }] }] }), /Bedrock Converse/],
    [Buffer.from(lines([user]), "utf16le").toString(), /not UTF-8/],
  ]) {
    assert.throws(() => readRecording(saved), { code: "invalid_body", message });
  }
});

test("Gemini's function declarations are a tool list", () => {
  const parameters = { type: "object" };
  const { mcp } = readToolSource(lines([{ functionDeclarations: [{ name: "read", parameters }] }]));
  assert.deepEqual(mcp[0].client.listTools().tools[0].inputSchema, parameters);
});
