import assert from "node:assert/strict";
import { test } from "node:test";
import { readRecording, replay } from "contextfold/replay";
import { dialects } from "../support/dialects/index.js";

for (const dialect of dialects) {
  test(`${dialect.format} is recognised as a body, a list and JSON Lines`, async () => {
    const calls = [{ id: "c", name: "read", input: {}, result: "ok" }];
    const messages = [...dialect.user("Look."), ...dialect.step({ thinking: "Hm.", says: "Reading.", calls })];
    const body = dialect.body({ system: "Be brief.", messages, tools: ["read"] });
    for (const records of [[body], [messages], messages, [body, body]]) {
      const recording = readRecording(records.map((record) => JSON.stringify(record)).join("\r\n"));
      assert.equal(recording.format, dialect.format);
      const sizes = [];
      for await (const turn of replay(recording)) sizes.push(turn.messages);
      assert.deepEqual(sizes, [1, messages.length]);
    }
  });
}
