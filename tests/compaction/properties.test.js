import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import * as fc from "fast-check";
import { Auditor, deepFreeze, textOf, turnEnds } from "../support/auditor.js";
import { dialects } from "../support/dialects/index.js";
import { SUMMARY } from "../support/scenario.js";
import { filler, png, STYLES } from "../support/text.js";

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true };
const POISON = "POISON";

const rarely = (usual, rare, weight = 8) => fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });
const words = (max) =>
  fc.tuple(fc.integer({ min: 1, max }), fc.nat(1e6), fc.constantFrom(...STYLES)).map((how) => filler(...how));
const sometimes = (arbitrary) => rarely(fc.constant(undefined), arbitrary, 3);
const images = rarely(
  fc.constant([]),
  fc.array(
    fc.integer({ min: 20, max: 900 }).map((side) => png(side, 300)),
    { minLength: 1, maxLength: 2 },
  ),
);

const call = fc.record({
  name: fc.constantFrom("read", "write_file", "bash"),
  input: fc.record({ path: fc.nat(40).map((n) => `src/file${n}.ts`), content: rarely(words(8), words(900)) }),
  result: rarely(words(500), words(12_000), 25),
  isError: rarely(fc.constant(false), fc.constant(true)),
  images,
});
const step = fc.record({
  thinking: sometimes(words(200)),
  says: words(60),
  calls: rarely(fc.array(call, { maxLength: 2 }), fc.array(call, { minLength: 3, maxLength: 12 })),
  interjection: rarely(fc.constant(undefined), words(20)),
  request: fc.tuple(words(120), images),
  pin: rarely(fc.constant(undefined), words(10), 20),
});
const conversation = fc.record({
  window: fc.constantFrom(8000, 16_000, 32_000),
  system: sometimes(words(600)),
  first: words(200),
  steps: fc.array(step, { minLength: 10, maxLength: 50, size: "max" }),
  reusesIds: fc.boolean(),
  outputLimit: fc.constantFrom(500, 4096, 64_000),
});

/** Each turn's body, and the pin that is added before it. */
function turnsOf(dialect, { system, first, steps, reusesIds, outputLimit }) {
  const messages = dialect.user(first);
  const body = () => deepFreeze(dialect.body({ system, messages: [...messages], tools: ["read"], outputLimit }));
  return steps.map((each, turn) => {
    const calls = each.calls.map((one, index) => ({ ...one, id: `call_${reusesIds ? 0 : turn}_${index}` }));
    const added = [...dialect.step({ ...each, calls }), ...(calls.length ? [] : dialect.user(...each.request))];
    messages.push(...added);
    return { body: body(), added, pin: each.pin };
  });
}

const summarisers = (dialect) => ({
  works: () => dialect.response(SUMMARY),
  "returns text": () => SUMMARY,
  throws: () => Promise.reject(new Error(POISON)),
  "throws a non-error": () => Promise.reject(null),
  "is empty": () => " \n",
  "returns nothing": () => undefined,
  "returns its error": () => `Error: 429 ${POISON}`,
  "is cut off": () => dialect.response(POISON, { cutOff: true }),
  "calls a tool": () => dialect.response(POISON, { callsTool: true }),
  "does not shrink": () => `${POISON} ${filler(40_000)}`,
});

const optionsFor = (dialect, { window }, more) => ({
  format: dialect.format,
  models: [{ id: dialect.model, contextWindow: window }],
  ...more,
});
const reparse = (value) => JSON.parse(JSON.stringify(value));

for (const dialect of dialects) {
  const behaviours = summarisers(dialect);

  test(`${dialect.format}: the guarantees hold whatever the summariser does`, () =>
    fc.assert(
      fc.asyncProperty(
        conversation,
        fc.array(fc.constantFrom(...Object.keys(behaviours)), { minLength: 1 }),
        async (story, moods) => {
          const auditor = new Auditor(dialect, story.window);
          const asked = [];
          let calls = 0;
          const summarize = (request) => asked.push(request) && behaviours[moods[calls++ % moods.length]]();
          const context = await createContext(optionsFor(dialect, story, { summarize }));
          for (const { body, pin } of turnsOf(dialect, story)) {
            if (pin) context.pin(auditor.pins[auditor.pins.push(pin) - 1]);
            const prepared = await context.prepare(body).catch((error) => auditor.checkRefusal(error, body));
            for (const request of asked.splice(0)) auditor.checkSendable(request, body);
            if (!prepared) continue;
            await auditor.check(context, body, prepared);
            assert.ok(!textOf(dialect, prepared.request).includes(POISON), "a failed summary is never used");
          }
        },
      ),
      RUNS,
    ));

  test(`${dialect.format}: a context resumed from JSON at any turn prepares the same requests`, () =>
    fc.assert(
      fc.asyncProperty(conversation, fc.nat(5), async (story, pause) => {
        const options = optionsFor(dialect, story, { summarize: () => SUMMARY, store: new Map() });
        const steady = await createContext(options);
        let resumed = await createContext({ ...options, state: steady.state() });
        for (const [turn, { body, pin }] of turnsOf(dialect, story).entries()) {
          if (turn % (pause + 1) === 0) resumed = await createContext({ ...options, state: reparse(resumed.state()) });
          if (pin) for (const context of [steady, resumed]) context.pin(pin);
          const expected = await steady.prepare(body).catch((error) => error.code);
          assert.deepEqual(await resumed.prepare(reparse(body)).catch((error) => error.code), reparse(expected));
          for (const context of [steady, resumed])
            context.observe({ usage: { prompt_tokens: Math.round(expected.tokens * 0.95) } });
        }
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    ));

  test(`${dialect.format}: our own output can be fed back with new messages`, () =>
    fc.assert(
      fc.asyncProperty(conversation, fc.boolean(), async (story, summarizes) => {
        const auditor = new Auditor(dialect, story.window);
        const context = await createContext(optionsFor(dialect, story, { summarize: summarizes && (() => SUMMARY) }));
        let last;
        for (const { body, added, pin } of turnsOf(dialect, story)) {
          if (pin) context.pin(auditor.pins[auditor.pins.push(pin) - 1]);
          const fedBack = last
            ? { ...reparse(last), [dialect.list]: [...reparse(last[dialect.list]), ...added] }
            : body;
          const prepared = await context.prepare(fedBack);
          await auditor.check(context, body, prepared);
          assert.ok(textOf(dialect, prepared.request).split("[Context note").length <= 2, "notes do not pile up");
          last = prepared.request;
        }
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    ));

  test(`${dialect.format}: going back to any earlier turn gives a sound request`, () =>
    fc.assert(
      fc.asyncProperty(conversation, fc.array(fc.nat(), { minLength: 8, maxLength: 8 }), async (story, jumps) => {
        const context = await createContext(optionsFor(dialect, story, { summarize: () => SUMMARY }));
        const turns = turnsOf(dialect, story);
        for (const { body } of jumps.map((jump) => turns[jump % turns.length])) {
          await new Auditor(dialect, story.window).check(context, body, await context.prepare(body));
        }
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    ));

  test(`${dialect.format}: an abort or a failed write at any callback leaves the state as it was`, () =>
    fc.assert(
      fc.asyncProperty(conversation, fc.nat(12), fc.boolean(), async (story, patience, aborts) => {
        const texts = new Map();
        let [left, controller] = [0, undefined];
        const trip = (result) => {
          if (left-- === 0 && aborts) controller.abort();
          return result;
        };
        const store = {
          get: (key) => texts.get(key),
          set: (key, text) =>
            !aborts && left-- === 0
              ? Promise.reject(new Error("disk full"))
              : texts.set(key, aborts ? trip(text) : text),
        };
        const callbacks = { store, summarize: () => (aborts ? trip(SUMMARY) : SUMMARY), readFile: () => "content" };
        const context = await createContext(optionsFor(dialect, story, callbacks));
        const auditor = new Auditor(dialect, story.window);
        for (const { body } of turnsOf(dialect, story)) {
          const before = context.state();
          [left, controller] = [patience, new AbortController()];
          const prepared = await context.prepare(body, { signal: controller.signal }).catch((error) => {
            assert.equal(error.code, aborts ? "aborted" : "store_failed");
            assert.deepEqual(context.state(), before);
            return context.prepare(body);
          });
          await auditor.check(context, body, prepared);
        }
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    ));

  test(`${dialect.format}: one prompt with hundreds of calls compacts rarely, and well below the trigger`, async () => {
    const messages = dialect.user("Read everything.");
    for (let index = 0; index < 500; index++) {
      messages.push(
        ...dialect.step({
          calls: [{ id: `c${index}`, name: "read", input: { path: `f${index}.ts` }, result: filler(300, index) }],
        }),
      );
    }
    const auditor = new Auditor(dialect, 32_000);
    const context = await createContext(optionsFor(dialect, { window: 32_000 }));
    let compactions = 0;
    for (const end of turnEnds(dialect, messages)) {
      const body = dialect.body({ messages: messages.slice(0, end), tools: ["read"] });
      const prepared = await context.prepare(body);
      await auditor.check(context, body, prepared);
      if (prepared.compaction) assert.ok(++compactions && prepared.tokens <= prepared.threshold / 2);
    }
    assert.ok(compactions > 10 && compactions < 35, `${compactions} compactions`);
  });
}
