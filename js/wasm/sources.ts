import type { MaybePromise } from "../abort.js";
import { ContextfoldError, describe } from "../error.js";

/** The WebAssembly modules. Each is exported as `contextfold/<name>.wasm`. */
export type ModuleName = "core" | "importers" | "sql" | "o200k_base" | "cl100k_base";

/** A `WebAssembly.Module`, which Node's types do not declare. */
type CompiledModule = object;

/** A compiled module, its bytes, or where to fetch them. */
export type WasmSource = CompiledModule | ArrayBuffer | ArrayBufferView | URL | string;

/** A source for each module. A function is called when its module is first needed. */
export type WasmSources = { [Name in ModuleName]?: WasmSource | (() => MaybePromise<WasmSource>) };

const sources: WasmSources = {};

/** For a module that was compiled without its data: what writes the data into a new instance. @internal */
export const memoryFillers = new WeakMap<WebAssembly.Module, (memory: WebAssembly.Memory) => void>();

/** Says where the WebAssembly comes from. Only `contextfold/slim` needs this. */
export function provideWasm(provided: WasmSources): void {
  Object.assign(sources, provided);
}

/** What an entry brings with it. It gives way to `provideWasm`, whichever of the two runs first. */
export function provideDefaults(defaults: WasmSources): void {
  provideWasm({ ...defaults, ...sources });
}

export function isProvided(name: ModuleName): boolean {
  return sources[name] !== undefined;
}

/** Fetches and compiles a module. Callers keep the instance, never this promise: Workers cannot share one. @internal */
export async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  try {
    const provided = sources[name];
    if (provided === undefined) throw new Error(`pass it to provideWasm({ ${name}: … }) first`);
    const source: WasmSource = typeof provided === "function" ? await provided() : provided;
    if (source instanceof WebAssembly.Module) return source;
    const isAddress = typeof source === "string" || source instanceof URL;
    return await WebAssembly.compile(isAddress ? await download(source) : (source as BufferSource));
  } catch (cause) {
    throw new ContextfoldError("load_failed", `cannot load ${name}.wasm: ${describe(cause)}`, { module: name }, cause);
  }
}

async function download(address: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.arrayBuffer();
}
