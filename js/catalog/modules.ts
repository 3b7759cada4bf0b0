// The two modules that a catalog loads on first use.
import { load } from "../wasm/engine.js";

export async function loadImporters(): Promise<typeof import("../generated/importers.js")> {
  return load("importers", (await import("glue:importers")).default);
}

export async function loadSqlGuard(): Promise<typeof import("../generated/sql.js")> {
  return load("sql", (await import("glue:sql")).default);
}
