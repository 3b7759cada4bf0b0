import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { anthropic } from "../support/dialects/index.js";
import { loopback, reply } from "../support/loopback.js";
import { scenario } from "../support/scenario.js";
import { wires } from "../support/wire.js";

const PREAMBLE = resolve("tests/readme/preamble.ts");
const readme = readFileSync("README.md", "utf8");
const snippets = [...readme.matchAll(/^```ts\r?\n(.*?)^```/gms)].map(([, code]) => code);
const node = (args, options) => promisify(execFile)(process.execPath, args, options);

// Inside the checkout, where the snippets' imports resolve.
mkdirSync("target", { recursive: true });
const folder = mkdtempSync(resolve("target/readme-"));
after(() => rmSync(folder, { recursive: true }));
const files = snippets.map((_, index) => join(folder, `snippet-${index + 1}.ts`));
for (const [index, file] of files.entries()) writeFileSync(file, snippets[index]);

test("the snippets type-check, with no casts", () => {
  assert.ok(snippets.length > 0);
  const code = snippets.join("").replace(/"[^"\n]*"|^import .*|\/\/ (?!@ts-).*/gm, "");
  assert.doesNotMatch(code, /\b(as|any)\b|[\w)\]]![.,;)[]|@ts-/);
  const project = { extends: resolve("tsconfig.json"), include: [], files: [PREAMBLE, ...files] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(project));
  const { status, stdout } = spawnSync("node_modules/.bin/tsc", ["--project", folder], { encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

for (const [index, file] of files.entries()) {
  test(`snippet ${index + 1} sends a valid request to a scripted model`, async (t) => {
    const requests = [];
    const url = await loopback(t, ({ body }, response) => {
      requests.push(body);
      reply(response, 200, wires.Anthropic.body({ text: "A scripted answer.", calls: [] }, 100));
    });
    await node(["--import", PREAMBLE, file], { env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "none" } });
    assert.ok(requests.length > 0);
    for (const request of requests) {
      assert.match(request.model, /^claude/);
      anthropic.validate(request, request.messages);
    }
  });
}

for (const [command, shown] of Object.entries({ replay: /┼─{20}/, inspect: /\bread\b/ })) {
  test(`the ${command} line runs on a saved conversation`, async () => {
    const talk = await scenario({ dialect: anthropic });
    talk.work(60);
    writeFileSync(join(folder, "chat.json"), JSON.stringify(talk.body()));
    const [, program, args] = new RegExp(`^node (\\S+) (${command} [^#\\n]*)`, "m").exec(readme);
    const { stdout } = await node([resolve(program), ...args.trim().split(" ")], { cwd: folder });
    assert.match(stdout, shown);
  });
}
