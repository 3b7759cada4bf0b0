// Compiles the crate into its WebAssembly modules and their glue, under js/generated.
import { execFileSync } from "node:child_process";
import { globSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { trapOnPanic } from "./panics.ts";

/** Small functions, with those of like names side by side, compress best. */
const SMALL = ["-Oz", "--one-caller-inline-max-function-size=0", "--reorder-functions-by-name"];

/** Each module is a Cargo feature, built with the profile that suits it. */
export const MODULES: Record<string, { profile: string; optimise: string[] }> = {
  core: { profile: "small", optimise: SMALL },
  importers: { profile: "small", optimise: SMALL },
  sql: { profile: "small", optimise: SMALL },
  o200k_base: { profile: "release", optimise: ["-O3"] },
  cl100k_base: { profile: "release", optimise: ["-O3"] },
};

export const wasmPath = (name: string): string => `js/generated/${name}_bg.wasm`;

export function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ["ignore", "inherit", "inherit"] });
}

export function generateTypes(): void {
  rmSync("js/generated/types", { recursive: true, force: true });
  execFileSync("cargo", ["test", "--quiet", "--lib", "export_bindings"], { stdio: ["ignore", "ignore", "inherit"] });
}

export function compileModule(name: string, quick: boolean): void {
  const module = MODULES[name];
  if (!module) throw new Error(`unknown module ${name}; the modules are ${Object.keys(MODULES).join(", ")}`);
  const profile = quick ? "quick" : module.profile;
  const target = "wasm32-unknown-unknown";
  // Panic messages hold source paths, which would otherwise describe the builder's machine.
  const crates = globSync(`${process.env.CARGO_HOME ?? `${homedir()}/.cargo`}/registry/src/*`);
  const remap = JSON.stringify([...crates, process.cwd()].map((path) => `--remap-path-prefix=${path}=.`));
  run(
    "cargo",
    ...["rustc", "--quiet", "--lib", "--crate-type", "cdylib", "--target", target, "--profile", profile],
    ...["--no-default-features", "--features", name, "--config", `target.${target}.rustflags=${remap}`],
  );
  run(
    "wasm-bindgen",
    `target/${target}/${profile}/contextfold.wasm`,
    ...["--target", "web", "--omit-default-module-path", "--out-dir", "js/generated", "--out-name", name],
  );
  if (quick) return;
  trapOnPanic(wasmPath(name));
  run("wasm-opt", ...module.optimise, "--strip-debug", "--strip-producers", wasmPath(name), "-o", wasmPath(name));
}
