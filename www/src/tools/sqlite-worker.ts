// One SQLite database, on a thread of its own so that a query that never ends can be stopped.
import { expose } from "comlink";
import initSqlJs, { type Database } from "sql.js";
import wasmUrl from "sql.js/dist/sql-wasm-browser.wasm?url";

let database: Database;

const api = {
  /** Takes a database file's bytes, or a script that makes one. */
  async open(content: Uint8Array | string): Promise<void> {
    const { Database } = await initSqlJs({ locateFile: () => wasmUrl });
    database = new Database(typeof content === "string" ? undefined : content);
    if (typeof content === "string") database.exec(content);
    database.exec("pragma query_only = on");
  },

  query(sql: string): object[] {
    const statement = database.prepare(sql);
    try {
      const rows: object[] = [];
      // @ts-expect-error The published types lack the option that keeps 64-bit integers exact.
      while (statement.step()) rows.push(statement.getAsObject(undefined, { useBigInt: true }));
      return rows;
    } finally {
      statement.free();
    }
  },
};

export type Sqlite = typeof api;
expose(api);
