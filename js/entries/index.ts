import { embedded } from "../wasm/embedded.js";
import { provideWasm } from "../wasm/sources.js";

provideWasm(embedded);

export * from "../api.js";
