// How `run` reads each format's calls and replies, and answers them. The models are scripted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { anthropic, gemini, openaiChat, openaiResponses } from "../support/dialects/index.js";

const REPLIES = {
  anthropic: (...content) => ({ content, stop_reason: "tool_use" }),
  "openai-chat": (fields) => ({ choices: [{ message: { role: "assistant", content: null, ...fields } }] }),
  "openai-responses": (...output) => ({ output, status: "completed" }),
  gemini: (...parts) => ({ candidates: [{ content: { role: "model", parts } }] }),
};

/** Runs a model that gives `first` and then finishes. */
async function running(dialect, extra, first, { id = dialect.model, result = "ok" } = {}) {
  const [sent, ran] = [[], []];
  const models = [{ id, call: (request) => (sent.push(request) === 1 ? first : dialect.response("Done.")) }];
  const context = await createContext({ format: dialect.format, models });
  const field = { "openai-responses": "input", gemini: "contents" }[dialect.format] ?? "messages";
  const execute = (call) => ran.push(call) && result;
  return { sent, ran, ...(await context.run({ [field]: dialect.user("Go."), ...extra }, { execute })) };
}

const use = { type: "tool_use", id: "a", input: {} };
const result = { type: "tool_result", tool_use_id: "a", content: "ok" };
const caller = { type: "program", caller_id: "p" };
const operation = { type: "update_file", path: "a.ts", diff: "+x" };
const sh = { type: "function", name: "sh" };
const callSh = { type: "function_call", call_id: "a", name: "sh", arguments: "{}" };
const output = { type: "function_call_output", call_id: "a", output: "ok" };

for (const [kind, dialect, body, call, executed, answer] of [
  [
    "a typed tool",
    anthropic,
    { tools: [{ type: "bash_20250124", name: "bash" }] },
    { ...use, name: "bash" },
    { name: "bash", input: {} },
    { role: "user", content: [result] },
  ],
  [
    "a toolset's member",
    anthropic,
    { tools: [{ type: "browser_toolset_20260801" }] },
    { ...use, name: "zoom", toolset_name: "browser" },
    { name: "zoom", input: {}, namespace: "browser" },
    { role: "user", content: [{ ...result, toolset_name: "browser" }] },
  ],
  [
    "a custom tool",
    openaiChat,
    { tools: [{ type: "custom", custom: { name: "sh" } }] },
    { tool_calls: [{ id: "a", type: "custom", custom: { name: "sh", input: "ls -l" } }] },
    { name: "sh", input: "ls -l" },
    { role: "tool", tool_call_id: "a", content: "ok" },
  ],
  [
    "a legacy function",
    openaiChat,
    { functions: [{ name: "sh" }] },
    { function_call: { name: "sh", arguments: "{}" } },
    { name: "sh", input: {} },
    { role: "function", name: "sh", content: "ok" },
  ],
  [
    "a custom tool",
    openaiResponses,
    { tools: [{ type: "custom", name: "sh" }] },
    { type: "custom_tool_call", call_id: "a", name: "sh", input: "ls" },
    { name: "sh", input: "ls" },
    { ...output, type: "custom_tool_call_output" },
  ],
  [
    "a namespaced function",
    openaiResponses,
    { tools: [{ type: "namespace", name: "os", tools: [sh] }] },
    { ...callSh, namespace: "os", caller },
    { name: "sh", input: {}, namespace: "os" },
    { ...output, caller },
  ],
  [
    "a function that an item brought",
    openaiResponses,
    { input: [...openaiResponses.user("Go."), { type: "additional_tools", role: "developer", tools: [sh] }] },
    callSh,
    { name: "sh", input: {} },
    output,
  ],
  [
    "the shell",
    openaiResponses,
    { tools: [{ type: "shell" }] },
    { type: "shell_call", call_id: "a", action: { commands: ["ls"] } },
    { name: "shell", input: { commands: ["ls"] } },
    {
      type: "shell_call_output",
      call_id: "a",
      output: [{ stdout: "ok", stderr: "", outcome: { type: "exit", exit_code: 0 } }],
    },
  ],
  [
    "a patch",
    openaiResponses,
    { tools: [{ type: "apply_patch" }] },
    { type: "apply_patch_call", call_id: "a", operation },
    { name: "apply_patch", input: operation },
    { ...output, type: "apply_patch_call_output", status: "completed" },
  ],
  [
    "computer use",
    gemini,
    { tools: [{ computerUse: {} }] },
    { functionCall: { name: "go_back" } },
    { name: "go_back", input: {} },
    { role: "user", parts: [{ functionResponse: { name: "go_back", response: { output: "ok" } } }] },
  ],
]) {
  test(`${dialect.format}: ${kind} is executed, and answered in kind`, async () => {
    const { ran, messages, stopReason } = await running(dialect, body, REPLIES[dialect.format](call));
    assert.deepEqual([ran, messages.at(-2), stopReason], [[executed], answer, "finished"]);
  });
}

test("a Responses item that no text can answer stops the loop, and nothing runs", async () => {
  for (const item of [
    { type: "computer_call", call_id: "b", action: { type: "screenshot" } },
    { type: "local_shell_call", call_id: "b", action: { command: ["ls"] } },
    { type: "tool_search_call", call_id: "b", execution: "client" },
    { type: "mcp_approval_request", id: "b", name: "deploy" },
  ]) {
    const reply = REPLIES["openai-responses"](callSh, item);
    const { ran, messages, stopReason } = await running(openaiResponses, { tools: [sh] }, reply);
    assert.deepEqual([ran, messages.at(-1), stopReason], [[], item, "tool_calls"]);
  }
});

test("a shell that the server ran is not run again", async () => {
  const reply = REPLIES["openai-responses"](
    { type: "shell_call", call_id: "a", action: { commands: ["ls"] } },
    { type: "shell_call_output", call_id: "a", output: [{ stdout: "a.ts" }] },
    ...openaiResponses.response("One file.").output,
  );
  const { ran, text, steps } = await running(openaiResponses, { tools: [{ type: "shell" }] }, reply);
  assert.deepEqual([ran, text, steps], [[], "One file.", 1]);
});

test("a refusal, a spoken reply and a blocked prompt are reported as what they are", async () => {
  const refusal = { type: "message", role: "assistant", content: [{ type: "refusal", refusal: "No." }] };
  for (const [dialect, reply, expected] of [
    [openaiChat, REPLIES["openai-chat"]({ refusal: "No." }), [2, "No.", "interrupted"]],
    [openaiResponses, REPLIES["openai-responses"](refusal), [2, "No.", "interrupted"]],
    [
      openaiChat,
      REPLIES["openai-chat"]({ audio: { id: "a", transcript: "Hi.", data: "AAAA" } }),
      [2, "Hi.", "finished"],
    ],
    [gemini, { promptFeedback: { blockReason: "SAFETY" } }, [1, "", "interrupted"]],
  ]) {
    const { messages, text, stopReason } = await running(dialect, {}, reply);
    assert.deepEqual([messages.length, text, stopReason], expected);
  }
});

test("Mistral is sent no attachment directly after a result", async () => {
  const reply = REPLIES["openai-chat"]({ tool_calls: [{ id: "a", type: "function", function: { name: "sh" } }] });
  const result = { text: "A chart.", isError: false, media: [{ mediaType: "image/png", data: "AAAA" }] };
  const body = { tools: [{ function: { name: "sh" } }] };
  const { sent } = await running(openaiChat, body, reply, { id: "mistral-large-latest", result });
  assert.equal(sent[1].messages.map(({ role }) => role).join(" "), "user assistant tool assistant user");
});

test("a history given as a string comes back as a list, even when nothing was added", async () => {
  const { messages } = await running(gemini, { contents: "Go." }, { promptFeedback: { blockReason: "SAFETY" } });
  assert.deepEqual(messages, gemini.user("Go."));
});
