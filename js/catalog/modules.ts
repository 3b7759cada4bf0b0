// The two modules that a catalog loads on first use.
import { compile } from "../wasm/sources.js";

type Importers = typeof import("../generated/importers.js");
type SqlGuard = typeof import("../generated/sql.js");

let importers: Importers | undefined;
let sqlGuard: SqlGuard | undefined;

export async function loadImporters(): Promise<Importers> {
  importers ??= await start(await import("../generated/importers.js"), "importers");
  return importers;
}

export async function loadSqlGuard(): Promise<SqlGuard> {
  sqlGuard ??= await start(await import("../generated/sql.js"), "sql");
  return sqlGuard;
}

async function start<Glue extends Importers | SqlGuard>(glue: Glue, name: "importers" | "sql"): Promise<Glue> {
  glue.initSync({ module: await compile(name) });
  return glue;
}
