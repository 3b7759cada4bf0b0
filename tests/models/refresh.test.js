import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { loopback, reply } from "../support/loopback.js";

const api = {
  openai: {
    models: {
      "gpt-b": { limit: { context: 400, input: 272, output: 128 }, modalities: { output: ["text"] } },
      "gpt-a": { limit: { context: 100, output: 10 } },
      "gpt-image": { limit: { context: 100, output: 10 }, modalities: { output: ["image"] } },
      "text-embedding": { limit: { context: 100, output: 10 } },
      unmeasured: { limit: { context: 0, output: 0 } },
    },
  },
  reseller: { models: { "gpt-a": { limit: { context: 999 } } } },
};

test("the table is refreshed from a file or a URL, and kept when the source is wrong", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, out] = [join(folder, "api.json"), join(folder, "limits.txt")];
  const refresh = (source) =>
    promisify(execFile)(process.execPath, ["scripts/refresh-models.ts", source, "--out", out]);
  const table = /^# .*models\.dev \(MIT.*\n#.*\nopenai\ngpt-a 100 0 10\ngpt-b 400 272 128\n$/;

  writeFileSync(file, `\ufeff${JSON.stringify(api)}\r\n`);
  for (const source of [file, await loopback(t, (_, response) => reply(response, 200, api))]) {
    rmSync(out, { force: true });
    await refresh(source);
    assert.match(readFileSync(out, "utf8"), table);
  }

  writeFileSync(file, "{}");
  await assert.rejects(refresh(file), /not in the form/);
  assert.match(readFileSync(out, "utf8"), table);
});
