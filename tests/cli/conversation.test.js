import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { dataPath, needsData } from "../support/data.js";
import { anthropic, openaiChat } from "../support/dialects/index.js";
import { scenario } from "../support/scenario.js";
import { filler } from "../support/text.js";

const cli = (args, input) =>
  spawnSync(process.execPath, ["pkg/cli.js", ...args.split(" ")], { input, encoding: "utf8" });
const json = (args, input) => JSON.parse(cli(`${args} --json`, input).stdout);

async function saved(dialect) {
  const talk = await scenario({ dialect });
  talk.work(30);
  return talk;
}

for (const dialect of [anthropic, openaiChat]) {
  test(`replay recognises ${dialect.format} and keeps every turn under the threshold`, async () => {
    const report = json("replay --window 8k", JSON.stringify((await saved(dialect)).body()));
    assert.equal(report.format, dialect.format);
    assert.equal(report.turns.length, 31);
    assert.ok(report.compactions.length > 1 && report.peak <= report.threshold);
    assert.ok(report.turns.at(-1).uncompacted > 8000);
  });
}

test("an array, JSON Lines, an agent's log, and files saved on Windows all read the same", async () => {
  const { messages } = await saved(anthropic);
  const lines = messages.map((message) => JSON.stringify(message));
  const log = ['{"type":"summary"}', ...messages.map((message) => JSON.stringify({ type: message.role, message }))];
  const expected = json("inspect", JSON.stringify(messages));
  const windowsArray = `\ufeff${JSON.stringify(messages, null, 2).replaceAll("\n", "\r\n")}`;
  for (const input of [lines.join("\n"), `\ufeff${lines.join("\r\n\r\n")}\r\n`, windowsArray, log.join("\n")]) {
    assert.deepEqual(json("inspect -", input), expected);
  }
  assert.equal(
    Object.values(expected.breakdown).reduce((sum, tokens) => sum + tokens),
    expected.tokens,
  );
  assert.deepEqual(
    expected.byTool.map(({ name, calls }) => [name, calls]),
    [["read", 30]],
  );
});

test("the drawing shows the threshold and each compaction's tiers", async () => {
  const { stdout } = cli("replay -w 8000", JSON.stringify((await saved(openaiChat)).body()));
  assert.match(stdout, /4,000 ┼─{20}/);
  assert.match(stdout, /▲.*▲/);
  assert.match(stdout, /Turn +Before +After +Tiers\n +\d+ +[\d,]+ +[\d,]+ +stubs/);
});

test("bad input names its cause, without a stack trace", () => {
  const tooLong = JSON.stringify([{ role: "user", content: filler(9000) }]);
  for (const [args, input, status, message] of [
    ["replay", "", 1, /the input is empty/],
    ["replay", '{"messages": [', 1, /invalid JSON/],
    ["replay", '{"role":"user","content":"a"}\n{oops}', 1, /line 2/],
    ["inspect", '[{"role":"robot","content":"a"}]', 1, /messages\[0\]\.role: must be one of/],
    ["inspect no-such-file.json", "", 1, /no-such-file.json: ENOENT/],
    ["replay --window 8k", tooLong, 1, /cannot fit.*newest user request/],
    ["replay --window lots", "", 2, /--window must be a number/],
    ["replay --windw 1", "", 2, /--windw/],
    ["replay", '[{"name":"read","inputSchema":{}}]', 1, /tool definitions; use inspect/],
    ["replay", "\x1b[2J\nUser: hello", 1, /^\P{Cc}*invalid JSON\P{Cc}*\n$/u],
    ["fold", "", 2, /unknown command/],
  ]) {
    const result = cli(args, input);
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stderr, /\n +at /);
    assert.equal(result.status, status, args);
  }
});

test("a session of 1.4 million characters replays at 32K", needsData, () => {
  const report = json(`replay ${dataPath("transcripts", "pi-before-compaction.json")} --window 32000`);
  assert.ok(report.peak <= 16_000 && report.turns.at(-1).uncompacted > 300_000);
});
