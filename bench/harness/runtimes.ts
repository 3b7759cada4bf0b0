// Runs a function in a fresh Node process, Chromium instance or workerd process.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { ROOT, SCRATCH } from "./packages.ts";

export const RUNTIMES = { node: inNode, chromium: inChromium, workerd: inWorkerd };
export type Runtime = keyof typeof RUNTIMES;

/**
 * Prepares `probe(subject, input)`, and returns a function that runs it afresh at each call.
 * `subject` is the source of an expression, which may `import()` any installed package. The probe
 * travels as source too, so it can use nothing from around it. Input and result travel as JSON.
 * In workerd, the global `inspector` is the address of that process's own inspector.
 */
export async function fresh<Subject, Input, Result>(
  runtime: Runtime,
  subject: string,
  probe: (subject: Subject, input: Input) => Promise<Result>,
  input: Input,
): Promise<() => Promise<Result>> {
  mkdirSync(SCRATCH, { recursive: true });
  const folder = mkdtempSync(`${SCRATCH}/run-`);
  process.setMaxListeners(0).once("exit", () => rmSync(folder, { recursive: true }));
  const source = `const input = JSON.parse(${JSON.stringify(JSON.stringify(input))});
    export const run = async () => JSON.stringify(await (${probe})(${subject}, input));`;
  const run = await RUNTIMES[runtime](folder, source);
  return async () => JSON.parse(await run());
}

type Run = () => Promise<string>;

const output = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });

async function inNode(folder: string, source: string): Promise<Run> {
  const entry = JSON.stringify(pathToFileURL(`${ROOT}pkg/index.js`));
  writeFileSync(`${folder}/main.mjs`, `${source.replaceAll('"contextfold"', entry)}\nconsole.log(await run());`);
  return async () => output(process.execPath, `${folder}/main.mjs`);
}

async function bundle(folder: string, source: string, condition: "browser" | "workerd"): Promise<void> {
  await build({
    stdin: { contents: source, resolveDir: ROOT },
    nodePaths: [`${SCRATCH}/node_modules`],
    conditions: [condition],
    external: ["node:*"],
    outdir: folder,
    bundle: true,
    splitting: true,
    format: "esm",
    loader: { ".wasm": "copy" },
  });
}

async function inChromium(folder: string, source: string): Promise<Run> {
  await bundle(folder, source, "browser");
  return async () => {
    const server = createServer((request, response) => {
      const file = `${folder}/${basename(request.url ?? "")}`;
      const isScript = file.endsWith(".js") && existsSync(file);
      response.writeHead(200, {
        "content-type": isScript ? "text/javascript" : "text/html",
        // An isolated page has a finer clock.
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-embedder-policy": "require-corp",
      });
      response.end(isScript ? readFileSync(file) : "");
    });
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    try {
      await once(server.listen(0, "127.0.0.1"), "listening");
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      return await page.evaluate<string>('import("/stdin.js").then(({ run }) => run())');
    } finally {
      await browser.close();
      server.close();
    }
  };
}

async function inWorkerd(folder: string, source: string): Promise<Run> {
  await bundle(folder, source, "workerd");
  const inspector = `127.0.0.1:${await freePort()}`;
  writeFileSync(
    `${folder}/main.js`,
    `import { run } from "./stdin.js";
    globalThis.inspector = "http://${inspector}/main";
    export default { test: async () => console.log(await run()) };`,
  );
  const modules = [...new Set(["main.js", ...readdirSync(folder)])].map(
    (file) => `(name = "${file}", ${file.endsWith(".wasm") ? "wasm" : "esModule"} = embed "${file}")`,
  );
  writeFileSync(
    `${folder}/config.capnp`,
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (v8Flags = ["--expose-gc"], services = [
      (name = "main", worker = (compatibilityDate = "2026-01-01", compatibilityFlags = ["nodejs_als"],
        modules = [${modules.join(", ")}])),
      (name = "internet", network = (allow = ["127.0.0.1/32"]))
    ]);`,
  );
  return async () => output(`${ROOT}node_modules/.bin/workerd`, "test", "-i", inspector, `${folder}/config.capnp`);
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
