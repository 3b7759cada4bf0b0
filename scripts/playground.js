// Builds the playground and serves it on loopback. Plain JavaScript, so that Node 20 runs it as it is.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
if (!Object.keys(devDependencies).every((name) => existsSync(`node_modules/${name}`))) {
  console.log("Installing the playground's dependencies…");
  execSync("npm ci --include=dev --loglevel=error --no-audit --no-fund", { stdio: "inherit" });
}

const { build, preview } = await import("vite");
await build({ root: "www", logLevel: "warn" });
(await preview({ root: "www" })).printUrls();
