import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { temporaryFolder } from "../support/folder.js";
import { createConsumer } from "./consumer.js";

test("a git URL installs without a build", async (t) => {
  const repository = temporaryFolder(t);
  const git = (...args) => execFileSync("git", args, { cwd: repository, stdio: "pipe" });
  for (const path of ["package.json", "package-lock.json", ".gitignore", "pkg"])
    cpSync(path, join(repository, path), { recursive: true });
  git("init");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Package");
  const consumer = await createConsumer(t, { source: `git+${pathToFileURL(repository)}` });
  consumer.use("main");
  await consumer.expectOfCommand(process.execPath, "server.js");
});
