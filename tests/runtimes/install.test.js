import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { isSound } from "./scenario.js";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function installAndCompact(folder, source) {
  const app = join(folder, "app");
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  run(app, "npm", "install", "--ignore-scripts", "--offline", "--no-audit", source);
  cpSync("tests/runtimes/scenario.js", join(app, "scenario.js"));
  const program = `
    import * as contextfold from "contextfold";
    import { compactAndRestore } from "./scenario.js";
    console.log(JSON.stringify(await compactAndRestore(contextfold)));`;
  // With an empty PATH there is no Rust, or anything else, to lean on.
  const report = execFileSync(process.execPath, ["--input-type=module", "--eval", program], {
    cwd: app,
    env: { PATH: "" },
  });
  assert.ok(isSound(JSON.parse(report)), String(report));
  assert.match(run(app, join(app, "node_modules/.bin/contextfold"), "--help"), /^Usage/);
}

test("the packed tarball works outside the checkout", (t) => {
  const folder = scratch(t);
  const tarball = run(".", "npm", "pack", "--silent", "--pack-destination", folder).trim();
  installAndCompact(folder, join(folder, tarball));
});

test("a git URL installs without a build", (t) => {
  const folder = scratch(t);
  const repository = join(folder, "repository");
  for (const path of ["package.json", "package-lock.json", ".gitignore", "pkg"])
    cpSync(path, join(repository, path), { recursive: true });
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "-m",
    "Package",
  );
  installAndCompact(folder, `git+${pathToFileURL(repository)}`);
});
