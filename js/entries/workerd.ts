// Workers cannot compile bytes, so the modules are imported ready-made.
import { provideWasm } from "../wasm/sources.js";
import core from "./core.wasm";

provideWasm({ core });

export * from "../api.js";
