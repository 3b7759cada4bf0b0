import type { MaybePromise } from "../abort.js";
/** The WebAssembly modules. Each is exported as `contextfold/<name>.wasm`. */
export type ModuleName = "core" | "importers" | "sql" | "o200k_base" | "cl100k_base";
/** A `WebAssembly.Module`, which Node's types do not declare. */
type CompiledModule = object;
/** A compiled module, its bytes, or where to fetch them. */
export type WasmSource = CompiledModule | ArrayBuffer | ArrayBufferView | URL | string;
/** A source for each module. A function is called when its module is first needed. */
export type WasmSources = {
    [Name in ModuleName]?: WasmSource | (() => MaybePromise<WasmSource>);
};
/** Says where the WebAssembly comes from. Only `contextfold/slim` needs this. */
export declare function provideWasm(provided: WasmSources): void;
/** What an entry brings with it. It gives way to `provideWasm`, whichever of the two runs first. */
export declare function provideDefaults(defaults: WasmSources): void;
export declare function isProvided(name: ModuleName): boolean;
export {};
