// Workers cannot compile bytes, so the modules are imported ready-made.
import { provideDefaults } from "../wasm/sources.js";
import cl100k_base from "./cl100k_base.wasm";
import core from "./core.wasm";
import importers from "./importers.wasm";
import o200k_base from "./o200k_base.wasm";
import sql from "./sql.wasm";

provideDefaults({ core, importers, sql, o200k_base, cl100k_base });

export * from "../api.js";
