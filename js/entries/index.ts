import { embedded } from "../wasm/embedded.js";
import { provideDefaults } from "../wasm/sources.js";

provideDefaults(embedded);

export * from "../api.js";
