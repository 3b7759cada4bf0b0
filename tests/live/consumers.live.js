// The packed tarball in the hosts that have to be installed first, and with the frameworks that it adapts to.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { IN_A_BROWSER, ON_A_SERVER, testBundlers } from "../runtimes/bundlers.js";
import { createConsumer } from "../runtimes/consumer.js";
import { EXERCISED } from "../runtimes/scenario.js";
import { serve } from "../support/browser.js";
import { fromConda } from "./conda.js";

process.env.NEXT_TELEMETRY_DISABLED = "1";

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const frameworks = ["ai", "langchain", "@langchain/core", "zod"].map((name) => `${name}@${devDependencies[name]}`);
const hosts = ["webpack@5.114.5", "next@16.5.3", "react@19.3.1", "react-dom@19.3.1"];
const consumer = await createConsumer({ after }, { packages: [...frameworks, ...hosts] });
const ADAPTERS = ["ai-sdk", "langchain"];
const RUNTIMES = resolve(".tools/runtimes");

/** Runs a server until the test ends, and resolves to the loopback address that it prints. */
function listen(t, command, ...args) {
  const server = spawn(command, args, { cwd: consumer.root });
  const exited = once(server, "exit");
  t.after(() => server.kill() && exited);
  return new Promise((resolve, reject) => {
    let output = "";
    server.stderr.on("data", (chunk) => {
      output += chunk;
    });
    server.stdout.on("data", (chunk) => {
      output += chunk;
      const address = /(http:\/\/127\.0\.0\.1:\d+)\D/.exec(output);
      if (address) resolve(address[1]);
    });
    exited.then(() => reject(new Error(output)));
  });
}

const expectOfServer = (url) => consumer.expect(async (name) => (await fetch(`${url}/api/${name}`)).json());

test("Node 20 imports it and requires it", async () => {
  const node = fromConda(RUNTIMES, "nodejs=20", "node");
  consumer.use(...ON_A_SERVER);
  await consumer.expectOfCommand(node, "server.js");
  assert.deepEqual(JSON.parse(await consumer.exec(node, ["server.cjs"])), EXERCISED);
});

test("Deno, with no permissions", async () => {
  consumer.use("main", "replay");
  await consumer.expectOfCommand(fromConda(RUNTIMES, "deno", "deno"), "run", "server.js");
});

test("Deno, with what files and the frameworks need", async () => {
  consumer.use("slim-file", "folder", ...ADAPTERS);
  const permissions = ["--allow-read", "--allow-write", "--allow-env", "--allow-sys"];
  await consumer.expectOfCommand(fromConda(RUNTIMES, "deno", "deno"), "run", ...permissions, "server.js");
});

test("Bun", async () => {
  consumer.use(...ON_A_SERVER, ...ADAPTERS);
  await consumer.expectOfCommand(fromConda(RUNTIMES, "bun", "bun"), "server.js");
});

testBundlers(consumer, ...ADAPTERS);

test("webpack", async (t) => {
  consumer.use(...IN_A_BROWSER, "ai-sdk");
  const build = `require("webpack")({ mode: "production", entry: "./page.js" }, (error, stats) => {
    console.log(error ?? stats.toString("errors-only"));
  })`;
  assert.equal(await consumer.exec(process.execPath, ["--input-type=commonjs", "--eval", build]), "");
  writeFileSync(consumer.path("dist/index.html"), '<!doctype html><script src="main.js"></script>');
  await consumer.expectOfPage(t, await serve(t, consumer.path("dist")));
});

test("Next.js, in a route and in the client", async (t) => {
  const next = consumer.path("node_modules/.bin/next");
  consumer.use("replay", "main", "ai-sdk");
  await consumer.exec(next, ["build"]);
  const url = await listen(t, next, "start", "--hostname", "127.0.0.1", "--port", "0");
  await expectOfServer(url);
  await consumer.expectOfPage(t, url);
});

test("wrangler dev", async (t) => {
  consumer.use("ai-sdk", "replay", "main");
  const options = ["--ip", "127.0.0.1", "--port", "0", "--inspector-port", "0"];
  await expectOfServer(await listen(t, resolve("node_modules/.bin/wrangler"), "dev", ...options));
});

test("the adapters' types compile", () => {
  writeFileSync(consumer.path("adapters.ts"), ADAPTERS.map((name) => `import "contextfold/${name}";`).join("\n"));
  const options = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022,dom"];
  const tsc = resolve("node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, [...options, "--listFiles", "adapters.ts"], {
    cwd: consumer.root,
    encoding: "utf8",
  });
  assert.match(stdout, /contextfold\/pkg\/types\/adapters\/langchain\.d\.ts/);
  // The frameworks' own declarations are not ours to hold to this.
  assert.doesNotMatch(stdout, /^(adapters\.ts|node_modules\/contextfold\/).*error/m);
});
