// The packed tarball with nothing else installed. tests/live/consumers.live.js has the slower hosts.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import * as esbuild from "esbuild";
import { serve } from "../support/browser.js";
import { startWorker } from "../support/worker.js";
import { ON_A_SERVER, testBundlers } from "./bundlers.js";
import { createConsumer } from "./consumer.js";
import { EXERCISED } from "./scenario.js";

const consumer = await createConsumer({ after });
const tool = (name, ...args) => consumer.exec(resolve("node_modules/.bin", name), args);

test("Node imports it, requires it and runs its command", async () => {
  consumer.use(...ON_A_SERVER);
  await consumer.expectOfCommand(process.execPath, "server.js");
  assert.deepEqual(JSON.parse(await consumer.exec(process.execPath, ["server.cjs"])), EXERCISED);
  assert.match(await consumer.exec(consumer.path("node_modules/.bin/contextfold"), ["--help"]), /^Usage/);
});

test("a plain module page, under a content security policy", async (t) => {
  consumer.use("main", "replay", "indexeddb");
  const url = await serve(t, consumer.root);
  await consumer.expectOfPage(t, `${url}/plain.html`);

  const page = readFileSync(consumer.path("plain.html"), "utf8");
  writeFileSync(consumer.path("strict.html"), page.replace("'wasm-unsafe-eval'", ""));
  await assert.rejects(consumer.expectOfPage(t, `${url}/strict.html`), /cannot load core\.wasm.*unsafe-eval/);
});

testBundlers(consumer);

for (const programs of [["replay", "main"], ["slim-module"]]) {
  test(`a Worker runs ${programs.join(" and ")}, in requests that overlap its start-up`, async (t) => {
    consumer.use(...programs);
    const ask = await startWorker(t, { config: consumer.path("wrangler.json") });
    await Promise.all([1, 2, 3].map(() => consumer.expect(ask)));
  });
}

test("what was provided to /slim survives another entry being loaded", async () => {
  const program = `
    import { loadCore, provideWasm } from "contextfold/slim";
    provideWasm({ core: () => Promise.reject(new Error("mine was used")) });
    await import("contextfold/replay");
    await loadCore().catch(({ message }) => console.log(message));`;
  assert.match(await consumer.exec(process.execPath, ["--input-type=module", "--eval", program]), /mine was used/);
});

test("the slim entries bring no module into a bundle, and export what the full ones do", async () => {
  const bundle = async (prefix, name) => {
    const { metafile, outputFiles } = await esbuild.build({
      stdin: { contents: `export * from "${prefix}/${name}";`, resolveDir: consumer.root },
      external: ["ai", "langchain", "@langchain/core"],
      bundle: true,
      format: "esm",
      metafile: true,
      write: false,
    });
    return { bytes: outputFiles[0].contents.length, exports: Object.values(metafile.outputs)[0].exports };
  };
  for (const name of ["replay", "ai-sdk", "langchain"]) {
    const [slim, full] = [await bundle("contextfold/slim", name), await bundle("contextfold", name)];
    assert.ok(slim.bytes < 300_000 && full.bytes > 3_000_000, name);
    assert.deepEqual(slim.exports, full.exports);
  }
});

for (const [host, options] of Object.entries({
  browser: { module: "preserve", lib: ["es2022", "dom"], types: [] },
  Node: { module: "nodenext", lib: ["es2022"], types: ["node"], typeRoots: [resolve("node_modules/@types")] },
  Workers: { module: "preserve", lib: ["es2022"], types: [resolve("node_modules/@cloudflare/workers-types")] },
})) {
  test(`the types compile in a strict ${host} project`, async () => {
    const strictest = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false };
    const compilerOptions = { ...options, ...strictest, target: "es2022", noEmit: true };
    writeFileSync(consumer.path(`${host}.json`), JSON.stringify({ compilerOptions, files: ["types.ts"] }));
    assert.equal(await tool("tsc", "--project", `${host}.json`), "");
  });
}

test("publint finds nothing", async () => {
  assert.match(await tool("publint", "--strict", consumer.source), /All good/);
});

test("the types resolve as the code does", async () => {
  // The package is ES modules only. Node can `require` those, which the CommonJS checks do not know.
  const report = await tool("attw", consumer.source, "--profile", "esm-only", "--no-definitely-typed");
  assert.match(report, /No problems found|ignored per resolution/);
});
