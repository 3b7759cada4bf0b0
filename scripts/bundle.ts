// Builds the package.
//   --out DIR      where to put it (pkg)
//   --quick        skip optimisation, and leave the result unstamped
//   --only NAME    recompile just this module (repeatable), or with `js`, none
import { copyFileSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { build, transform } from "esbuild";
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
  minify: !quick,
  external: ["*.wasm", "node:*", "contextfold", "ai", "langchain", "@langchain/core"],
  plugins: [embed(quick), glue],
});
// Node prints the whole source line of an uncaught error. Only code is wrapped: it would slow the embedded data.
for (const path of quick ? [] : globSync(`${out}/{*,chunks/chunk-*}.js`)) {
  const { code } = await transform(readFileSync(path), { minifyWhitespace: true, lineLimit: 400, target: "es2022" });
  writeFileSync(path, code);
}
for (const name of Object.keys(MODULES)) copyFileSync(wasmPath(name), `${out}/${name}.wasm`);
run("tsc", "--project", "js", "--outDir", `${out}/types`);
for (const name of globSync("*.d.ts", { cwd: "js/generated", exclude: ["*.wasm.d.ts"] })) {
  copyFileSync(`js/generated/${name}`, `${out}/types/generated/${name}`);
}
if (!quick && !only) writeFileSync(`${out}/stamp`, stamp());
