// A project outside the checkout that depends on the packed tarball.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { launch } from "../support/browser.js";
import { temporaryFolder } from "../support/folder.js";
import { EXERCISED } from "./scenario.js";

/** What each of consumer/programs returns. Each imports one entry of the package, and no other. */
const RESULTS = {
  main: EXERCISED,
  "slim-file": EXERCISED,
  "slim-module": EXERCISED,
  "slim-url": EXERCISED,
  replay: true,
  folder: "kept",
  indexeddb: "kept",
  "ai-sdk": "scripted",
  langchain: "scripted",
};

/** Installs `source` (by default, a fresh tarball) and `packages`. The project lasts until `t` ends. */
export async function createConsumer(t, { source, packages = [] } = {}) {
  const root = temporaryFolder(t);
  const path = (...parts) => join(root, ...parts);
  const exec = (command, args, options) =>
    promisify(execFile)(command, args, { cwd: root, ...options }).then(
      ({ stdout }) => stdout.trim(),
      ({ message, stdout }) => assert.fail(message + stdout),
    );
  cpSync("tests/runtimes/consumer", root, { recursive: true });
  cpSync("tests/runtimes/scenario.js", path("scenario.js"));
  writeFileSync(path("package.json"), '{ "type": "module" }');
  source ??= path(await exec("npm", ["pack", "--silent", resolve(".")]));
  const cache = packages.length > 0 ? "--prefer-offline" : "--offline";
  await exec("npm", ["install", "--ignore-scripts", "--no-audit", cache, source, ...packages]);

  let programs = [];
  const expect = async (run) => {
    for (const name of programs) assert.deepEqual({ [name]: await run(name) }, { [name]: RESULTS[name] });
  };
  return {
    root,
    source,
    path,
    exec,
    /** Chooses the programs that the project's pages, servers and Worker can run. */
    use(...names) {
      programs = names;
      const loaders = names.map((name) => `"${name}": () => import("./programs/${name}.js")`);
      const run = `export const run = async (name) => (await ({ ${loaders} })[name]()).default();`;
      writeFileSync(path("programs.js"), run);
    },
    /** Checks what `run(name)` resolves to, for each program. */
    expect,
    /** Runs each program in a process of its own. With an empty PATH there is no Rust, or anything else, to lean on. */
    expectOfCommand: (command, ...args) =>
      expect(async (name) => JSON.parse(await exec(command, [...args, name], { env: { PATH: "", HOME: root } }))),
    /** Runs each program in a page of its own. */
    async expectOfPage(t, url) {
      const page = await (await launch(t)).newPage();
      await expect(async (name) => {
        await page.goto(url, { timeout: 0 });
        await page.waitForFunction(() => globalThis.run);
        return page.evaluate((name) => run(name), name);
      });
    },
  };
}
