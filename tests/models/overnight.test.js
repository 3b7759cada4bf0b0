// Long tasks through the real clients. The model behind the server is scripted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { textOf } from "../support/auditor.js";
import { provider } from "../support/provider.js";
import { filler } from "../support/text.js";
import { wires } from "../support/wire.js";

const STEPS = 2000;
const TASK = "Read every file in order.";

/** Now and then a file is larger than any window. */
const read = ({ file, part }) => `${part} ${filler(file % 400 === 0 ? 12_000 : 40 + (file % 50), file)}`;

/** The table gives each model over 100,000 tokens, and the server far fewer. */
async function start(t, wire, windows, seed) {
  const server = await provider(t, wire, { windows, steps: STEPS, seed });
  const call = wire.connect({ baseURL: server.url, apiKey: "key", maxRetries: 0, timeout: 250 });
  const events = [];
  const context = await createContext({
    format: wire.dialect.format,
    models: Object.keys(windows).map((id) => ({ id, call })),
    retry: { baseDelayMs: 1 },
    onEvent: (event) => events.push(event),
  });
  const body = (messages) => wire.dialect.body({ messages, tools: ["read"], outputLimit: 500 });
  return { ...server, context, events, body };
}

async function checkEnd({ context, log, events, body, sawEveryFault }, { dialect }, messages, windows) {
  assert.deepEqual(log.invalid, []);
  assert.deepEqual(log.overflows.sort(), Object.keys(windows).sort(), "each window is overrun once, to learn it");
  assert.ok(sawEveryFault());
  assert.ok(events.some((event) => event.type === "compaction" && event.tiers.includes("summary")));
  assert.ok(events.some((event) => event.type === "tier_failed"));

  dialect.validate({ messages: messages.slice(0, -1) }, []);
  const shown = textOf(dialect, (await context.prepare(body([...messages, ...dialect.user("Thanks.")]))).request);
  assert.ok(shown.includes(TASK));
  const kept = [shown, ...(await Promise.all(context.archived().map(({ id }) => context.restore(id))))].join("\n");
  const history = new Set(messages.flatMap(dialect.pieces).map(({ text }) => text));
  const restorable = new Set(kept.match(/(head|tail) #\d+ [a-z ]+\./g));
  for (let file = 1; file <= STEPS; file++) {
    for (const part of file % 10 === 0 ? ["head", "tail"] : ["head"]) {
      assert.ok(history.has(read({ file, part })), `the ${part} of file ${file} is in the history`);
      assert.ok(restorable.has(read({ file, part })), `the ${part} of file ${file} can be restored`);
    }
  }
}

for (const [name, wire] of Object.entries(wires)) {
  const { dialect } = wire;

  test(`run finishes ${STEPS} steps through ${name}'s client, with a fallback`, async (t) => {
    const windows = { [dialect.model]: 8000, [name === "openai" ? "gpt-4.1-mini" : "claude-haiku-4-5"]: 3500 };
    const session = await start(t, wire, windows, 1);
    let executed = 0;
    const execute = ({ input }) => ++executed && read(input);
    const result = await session.context.run(session.body(dialect.user(TASK)), { execute, maxSteps: STEPS + 1 });
    assert.deepEqual([result.stopReason, result.text, result.steps], ["finished", "Finished.", STEPS + 1]);
    assert.equal(executed, STEPS * 1.1, "no call runs twice");
    assert.equal(session.log.models.size, 2);
    await checkEnd(session, wire, result.messages, windows);
  });

  test(`send streams ${STEPS} steps through ${name}'s client`, async (t) => {
    const windows = { [dialect.model]: 6000 };
    const session = await start(t, wire, windows, 2);
    const messages = dialect.user(TASK);
    const broken = [];
    for (let reply; reply?.text !== "Finished."; ) {
      const { response } = await session.context.send({ ...session.body(messages), ...wire.streaming });
      if (messages.length === 5) assert.equal(session.context.explain().basis, "usage", "a stream's usage is observed");
      // Only the caller knows what to do with half an answer. This one asks again.
      reply = await wire.collect(response).catch((error) => void broken.push(error.message));
      if (!reply) continue;
      const answered = ({ json, ...call }) => ({ ...call, input: JSON.parse(json), result: read(JSON.parse(json)) });
      messages.push(...dialect.step({ says: reply.text, calls: reply.calls.map(answered) }));
    }
    assert.ok(
      broken.length > 0 && broken.every((message) => /terminated|Connection/.test(message)),
      "only a break after some output reaches the caller",
    );
    await checkEnd(session, wire, messages, windows);
  });
}
