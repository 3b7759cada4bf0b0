import { createCatalog, createContext, loadCounter } from "contextfold";
import { readRecording } from "contextfold/replay";
import { provideWasm } from "contextfold/slim";
import { durableObjectStore } from "contextfold/stores/durable-object";
import { folderStore } from "contextfold/stores/folder";
import { indexedDBStore } from "contextfold/stores/indexeddb";

provideWasm({ core: new Uint8Array(), sql: "/sql.wasm" });
export const stores = [durableObjectStore, folderStore, indexedDBStore];
export const format: string = readRecording("[]").format;
export const tokens: number = (await loadCounter()).count("Hello");

const context = await createContext({ format: "anthropic", models: [{ id: "a" }], catalog: await createCatalog({}) });
const { request } = await context.prepare({ max_tokens: 1, messages: [] });
export const limit: number = request.max_tokens;

// @ts-expect-error: the types must not have decayed to `any`
await createContext({ format: "unknown", models: [] });
// @ts-expect-error: nor those that are generated from Rust
context.explain().unknown;
