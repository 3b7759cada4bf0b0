export * from "../api.js";
export { provideWasm, type WasmSource, type WasmSources } from "../wasm/sources.js";
