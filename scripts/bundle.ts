// Builds the package.
//   --out DIR      where to put it (pkg)
//   --quick        skip optimisation, and leave the result unstamped
//   --only NAME    recompile just this module (repeatable), or with `js`, none
import { copyFileSync, globSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { embed } from "./embed.ts";
import { glue } from "./glue.ts";
import { stamp } from "./stamp.ts";
import { compileModule, generateTypes, MODULES, run, wasmPath } from "./wasm.ts";

const { out, quick, only } = parseArgs({
  options: {
    out: { type: "string", default: "pkg" },
    quick: { type: "boolean", default: false },
    only: { type: "string", multiple: true },
  },
}).values;

const modules = (only ?? Object.keys(MODULES)).filter((name) => name !== "js");
if (modules.length > 0) generateTypes();
for (const name of modules) compileModule(name, quick);

rmSync(out, { recursive: true, force: true });
await build({
  entryPoints: globSync("js/entries/*.ts"),
  outdir: out,
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  // Line breaks stay: Node prints the whole source line of an uncaught error.
  minifyIdentifiers: !quick,
  minifySyntax: !quick,
  external: ["*.wasm", "node:*", "contextfold", "ai", "langchain", "@langchain/core"],
  plugins: [embed(quick), glue],
});
for (const name of Object.keys(MODULES)) copyFileSync(wasmPath(name), `${out}/${name}.wasm`);
run("tsc", "--project", "js", "--outDir", `${out}/types`);
for (const name of globSync("*.d.ts", { cwd: "js/generated", exclude: ["*.wasm.d.ts"] })) {
  copyFileSync(`js/generated/${name}`, `${out}/types/generated/${name}`);
}
if (!quick && !only) writeFileSync(`${out}/stamp`, stamp());
