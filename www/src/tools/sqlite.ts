import { wrap } from "comlink";
import type { Database } from "contextfold";
import type { Sqlite } from "./sqlite-worker.ts";

const TIMEOUT_MS = 5000;

/** An in-page database. A query that is given up on takes its thread with it, and the next one starts another. */
export function openSqlite(name: string, content: Uint8Array | string): Database & { close(): void } {
  let thread: ReturnType<typeof start> | undefined;
  function start() {
    const worker = new Worker(new URL("./sqlite-worker.ts", import.meta.url), { type: "module" });
    const sqlite = wrap<Sqlite>(worker);
    return { worker, sqlite, opened: sqlite.open(content) };
  }
  function close() {
    thread?.worker.terminate();
    thread = undefined;
  }
  const query: Database["query"] = async (sql, { signal }) => {
    thread ??= start();
    const { sqlite, opened } = thread;
    signal.addEventListener("abort", close);
    try {
      await opened;
      return await sqlite.query(sql);
    } finally {
      signal.removeEventListener("abort", close);
    }
  };
  return { name, dialect: "sqlite", timeoutMs: TIMEOUT_MS, query, close };
}
