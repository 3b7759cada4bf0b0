// The stamp ties pkg/ to the sources it was built from. Run this file to check it.
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, statSync } from "node:fs";

const SOURCES = [
  "{src,js}/**",
  "Cargo.{toml,lock}",
  "build.rs",
  ".cargo/*",
  "scripts/{bundle,embed,glue,panics,wasm}.ts",
];

export function stamp(): string {
  const hash = createHash("sha256");
  for (const path of globSync(SOURCES, { exclude: ["js/generated/**"] }).sort()) {
    if (statSync(path).isFile()) hash.update(`${path}\0`).update(readFileSync(path));
  }
  return `${hash.digest("hex")}\n`;
}

if (import.meta.main && !(existsSync("pkg/stamp") && readFileSync("pkg/stamp", "utf8") === stamp())) {
  console.error("pkg/ was built from other sources than this checkout's. Run `npm run bundle`.");
  process.exit(1);
}
