import assert from "node:assert/strict";
import { test } from "node:test";
import { count } from "../support/auditor.js";
import { SUMMARY, scenario } from "../support/scenario.js";
import { filler } from "../support/text.js";

test("pins, open goal criteria and the plan outlive every compaction", async () => {
  const talk = await scenario({ summarize: () => SUMMARY });
  talk.context.pin("Never touch prod.");
  talk.context.setGoal(["Tests pass", { text: "Bug reproduced", done: true }]);
  talk.context.setPlan([{ text: "Read the code", done: true }, "Write the fix"]);
  assert.match(await talk.text(), /Never touch prod/);
  for (let round = 0; round < 5; round++) {
    talk.work(22);
    const text = await talk.text();
    assert.equal(text.split("Never touch prod.").length, 2);
    assert.match(text, /\[ \] Tests pass.*\[x\] Read the code\n- \[ \] Write the fix/s);
    assert.doesNotMatch(text, /Bug reproduced/);
  }
});

test("the model's own to-do list stands in for a plan", async () => {
  const talk = await scenario({ summarize: () => SUMMARY });
  talk.call("TodoWrite", { todos: [{ content: "Stale step", status: "pending" }] }, "ok");
  talk.call("TodoWrite", { todos: [{ content: "Port the parser", status: "in_progress" }] }, "ok");
  talk.work(22);
  assert.match(await talk.text(), /## Plan\n- \[ \] "Port the parser"\n\n/);
});

test("a goal or a first request too large for the window is shortened, with the way back", async () => {
  const talk = await scenario({ window: 8000 });
  const [request, goal] = [filler(9000, 1), filler(9000, 2)];
  talk.messages[0].content = request;
  talk.context.setGoal([goal]);
  talk.work(3);
  talk.say("Go on.");
  const ids = [...(await talk.text()).matchAll(/whole text is archived as (r\d+)/g)].map((match) => match[1]);
  assert.deepEqual(await Promise.all(ids.slice(0, 2).map((id) => talk.context.restore(id))), [
    request,
    `- [ ] ${goal}`,
  ]);
});

test("a user's answer given as a tool result survives, as do protected tools' results", async () => {
  const talk = await scenario({ compaction: { protectedTools: ["policy"] } });
  talk.call("AskUserQuestion", { question: "Which database?" }, "Use PostgreSQL 16.");
  talk.call("policy", {}, "Refunds need a manager.");
  talk.work(300);
  assert.match(await talk.text(), /Use PostgreSQL 16.*Refunds need a manager/s);
});

test("the five files edited last are re-attached as they are now, within their budget", async () => {
  const read = [];
  const readFile = (path) => read.push(path) && `NOW ${path} ${filler(path === "f6.ts" ? 50_000 : 300)}`;
  const talk = await scenario({ window: 200_000, summarize: () => SUMMARY, readFile });
  for (let file = 0; file < 7; file++) talk.call("edit_file", { path: `f${file}.ts`, content: "old" }, "ok");
  talk.call("write_file", { path: "/etc/passwd", content: "x" }, "Error: permission denied");
  talk.work(110, 1000);
  const note = (await talk.prepare()).request.messages[2].content;
  assert.deepEqual(read.sort(), ["f2.ts", "f3.ts", "f4.ts", "f5.ts", "f6.ts"]);
  assert.ok(read.every((path) => note.includes(`NOW ${path}`)));
  assert.ok(count(note.slice(note.indexOf("## The content"))) <= 10_500);
});

test("a file that cannot be read is reported, and the compaction goes on", async () => {
  const talk = await scenario({ readFile: () => Promise.reject(new Error("ENOENT")) });
  talk.call("write_file", { path: "gone.ts" }, "ok");
  talk.work(22);
  assert.ok((await talk.prepare()).compaction);
  assert.deepEqual(talk.events[0], { type: "file_unreadable", path: "gone.ts", reason: "ENOENT" });
});

test("a file counts as in view until it changes or a compaction runs", async () => {
  const talk = await scenario();
  const seen = (content) => talk.context.alreadyRead("a.ts", content);
  assert.deepEqual([seen("one"), seen("one"), seen("two"), seen("two")], [false, true, false, true]);
  talk.work(2);
  await talk.prepare();
  assert.equal(seen("two"), true);
  talk.work(22);
  await talk.prepare();
  assert.equal(seen("two"), false);
});

test("the note, the stubs and the summary instruction read as intended", async (t) => {
  const asked = [];
  const summarize = ({ messages }) => asked.push(messages.at(-1).content) && SUMMARY;
  const talk = await scenario({ window: 8000, summarize, readFile: () => "export const port = 8080;" });
  talk.context.pin("Never touch prod.");
  talk.context.setGoal(["Tests pass"]);
  talk.call("bash", { command: "npm test" }, "Error: cannot find module lib/config.js");
  talk.say("Use ticket 42.");
  talk.call("write_file", { path: "src/config.ts", ticket_id: 42 }, "ok");
  talk.say("Go on.");
  talk.work(5, 900);
  const { request } = await talk.prepare();
  const stubbing = await scenario();
  stubbing.work(22);
  const stub = (await stubbing.prepare()).request.messages.find(({ role }) => role === "tool").content;
  const steady = (text) =>
    text
      .replace(/r\d{15}/g, "<id>")
      .replace(/data-\d+/g, "data-<n>")
      .replace(/\d+ (tokens|words)/g, "<n> $1");
  t.assert.snapshot(
    [request.messages[2].content, asked[0], stub.split("It starts")[0], JSON.stringify(request.tools.at(-1))].map(
      steady,
    ),
    {
      serializers: [(texts) => texts.join("\n\n=====\n\n")],
    },
  );
});
