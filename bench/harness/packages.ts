import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Holds what only the benchmarks need, so that a checkout stays quick to set up. */
export const SCRATCH = `${ROOT}target/bench`;

/** Installs a package at an exact version, once, and returns its folder. */
export function install(name: string, version: string): string {
  const folder = `${SCRATCH}/node_modules/${name}`;
  const manifest = `${folder}/package.json`;
  if (!existsSync(manifest) || JSON.parse(readFileSync(manifest, "utf8")).version !== version) {
    mkdirSync(SCRATCH, { recursive: true });
    const options = ["--prefix", SCRATCH, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...options, `${name}@${version}`], { stdio: ["ignore", "ignore", "inherit"] });
  }
  return folder;
}
