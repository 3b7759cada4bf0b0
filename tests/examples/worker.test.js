import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { openaiChat } from "../support/dialects/index.js";
import { temporaryFolder } from "../support/folder.js";
import { serveModels } from "../support/providers.js";
import { SUMMARY } from "../support/scenario.js";

const CONVERSATIONS = 200;
const TOKEN = "test-token";

/** Starts the example with its own command, in a process group that `kill` ends without warning. */
async function start(t, state, variables = {}) {
  const options = ["--ip", "127.0.0.1", "--port", "0", "--inspector-port", "0"];
  const settings = Object.entries(variables).flatMap(([name, value]) => ["--var", `${name}:${value}`]);
  const child = spawn("bash", ["examples/worker/dev.sh", ...options, ...settings], {
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, STATE_DIR: state, ACCESS_TOKEN: TOKEN, WRANGLER_HIDE_BANNER: "true", NO_COLOR: "1" },
  });
  const closed = once(child, "close");
  let [output, isRunning] = ["", true];
  const kill = () => {
    if (isRunning && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
    isRunning = false;
    return closed;
  };
  t.after(kill);
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      const ready = /Ready on (http:\S+)\s/.exec(output);
      if (ready) resolve(ready[1]);
      // After a failed build, wrangler would wait for an edit.
      if (output.includes("[ERROR]")) reject(new Error(output));
    };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", read);
    closed.then(() => reject(new Error(output)));
  });

  const ask = (method, path, body, token = TOKEN) =>
    fetch(`${url}/conversations/${path}`, { method, body, headers: { authorization: `Bearer ${token}` } });
  async function say(id, message) {
    const response = await ask("POST", id, JSON.stringify({ message }));
    const lines = (await response.text()).match(/(?<=^data: ).*/gm) ?? [];
    const events = lines.map((line) => JSON.parse(line));
    return { status: response.status, events, text: events.map(({ text }) => text ?? "").join("") };
  }
  return { kill, ask, say, get: async (path) => (await ask("GET", path)).json() };
}

test("200 conversations run at once with no cross-talk, and resume whole after the runtime is killed", async (t) => {
  const state = temporaryFolder(t);
  const ids = Array.from({ length: CONVERSATIONS }, (_, index) => String(1000 + index));
  const each = (work) => Promise.all(ids.map(work));
  const marks = (text) => [...new Set(text.match(/(?<=mark)\d{4}/g))];

  // This model queries until it sees a compaction, takes one more step, and then never answers.
  const [seen, allStalled] = [new Map(), Promise.withResolvers()];
  const endpoint = await serveModels(t, ({ messages, stream }) => {
    if (!stream) return { says: SUMMARY };
    const [id, text] = [messages[1].content, JSON.stringify(messages)];
    if (text.includes(SUMMARY.slice(-20)) && messages.at(-2).tool_calls[0].function.arguments.includes("last")) {
      if (seen.set(id, marks(text)).size === CONVERSATIONS) allStalled.resolve();
      return new Promise(() => {});
    }
    const step = text.includes(SUMMARY.slice(-20)) ? "last" : `s${messages.length}`;
    const sql = `select 'mark' || '${id}' as owner, id as ${step}, ordered_on from orders limit 30`;
    return { calls: { name: "database", input: { subcommand: "query", database: "shop", sql } } };
  });
  const before = await start(t, state, { MODEL_BASE_URL: endpoint, MODELS: "m", CONTEXT_WINDOW: 4000 });
  const turns = ids.map((id) => before.say(id, id));
  const ended = Promise.allSettled(turns);
  assert.equal(await Promise.race([allStalled.promise, ...turns]), undefined, "all the turns are running at once");
  for (const id of ids) assert.deepEqual(seen.get(id), [id]);
  assert.equal((await before.say(ids[0], "Meanwhile")).status, 409);
  const saved = await each((id) => before.get(id));
  await before.kill();
  await ended;

  // The example's own scripted model takes over.
  const after = await start(t, state);
  await each(async (id, index) => {
    const { messages, archive } = await after.get(id);
    assert.deepEqual({ messages, archive }, saved[index]);
    openaiChat.validate({ messages });
    const results = archive.filter(({ kind }) => kind === "result");
    assert.ok(results.length > 0);
    for (const entry of archive) {
      const { text } = await after.get(`${id}/archive/${entry.id}`);
      assert.equal(text.length, entry.length);
      if (results.includes(entry)) assert.deepEqual(marks(text), [id]);
    }
    assert.deepEqual(marks((await after.say(id)).text), [id], "the interrupted turn finishes");
    assert.deepEqual(marks((await after.say(id, "find owner")).text), [id]);
  });
  assert.match((await after.say("new", "What sells best?")).text, /Teapot/);
});

test("the service checks its token and input, streams from a configured endpoint, and only reads", async (t) => {
  const requests = [];
  const endpoint = await serveModels(t, async (body, _, headers) => {
    requests.push({ body, headers });
    const { role, content } = body.messages.at(-1);
    if (body.model === "busy") return { status: 503, message: "Overloaded" };
    return role === "tool" ? { says: content } : { calls: { name: "shop__query", input: { sql: content } } };
  });
  const variables = {
    MODEL_BASE_URL: endpoint,
    MODEL_API_KEY: "key",
    MODELS: "busy, spare",
    DATABASE_TOOL_MODE: "legacy",
  };
  const { ask, say, get } = await start(t, temporaryFolder(t), variables);

  assert.equal((await ask("GET", "a", undefined, "wrong")).status, 401);
  assert.equal((await ask("GET", "a.b")).status, 404);
  assert.equal((await ask("GET", "a/archive/r1")).status, 404);
  for (const body of ["not JSON", "null", '{"message":7}', '{"message":" "}'])
    assert.equal((await ask("POST", "a", body)).status, 400);
  assert.equal((await say("a")).status, 409);
  assert.equal(requests.length, 0);

  assert.match((await say("a", "delete from orders")).text, /read-only/i);
  const { text, events } = await say("a", "select count(*) as total from orders");
  assert.match(text, /500/);
  assert.ok(events.filter(({ type }) => type === "text").length > 1, "the reply comes in pieces");
  assert.deepEqual(events.at(-1), { type: "done", model: "spare" });
  assert.equal(requests[0].headers.authorization, "Bearer key");

  assert.equal((await ask("DELETE", "a")).status, 204);
  assert.deepEqual(await get("a"), { messages: [], archive: [] });
});
