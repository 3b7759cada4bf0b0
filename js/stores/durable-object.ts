import { expect } from "../error.js";
import type { Store } from "./store.js";

/** What this store uses of a SQLite-backed Durable Object's `ctx.storage`. */
export interface DurableStorage {
  sql: { exec(query: string, ...bindings: (string | number)[]): Iterable<Record<string, unknown>> };
  transactionSync<T>(work: () => T): T;
}

/** It is synchronous, so your own writes to it can share a `transactionSync`. */
export interface DurableStore extends Store {
  get(key: string): string | undefined;
  set(key: string, text: string): void;
  delete(key: string): void;
  keys(prefix: string): string[];
}

/** A row holds 2 MB, and JSON spends at most six bytes on a UTF-16 unit. */
const PIECE_LENGTH = 300_000;

/** Keeps archives in a table of a Durable Object's storage. A text of any size is written whole or not at all. */
export function durableObjectStore(storage: DurableStorage): DurableStore {
  expect(typeof storage?.transactionSync === "function", "storage", "the ctx.storage of a Durable Object");
  const run = (query: string, ...bindings: (string | number)[]) => {
    // Checked each time, because `storage.deleteAll()` drops the table.
    storage.sql.exec(
      "CREATE TABLE IF NOT EXISTS contextfold (key TEXT, start INTEGER, json TEXT, PRIMARY KEY (key, start))",
    );
    return [...storage.sql.exec(query, ...bindings)];
  };
  const remove = (key: string) => run("DELETE FROM contextfold WHERE key = ?", key);

  return {
    get(key) {
      const pieces = run("SELECT json FROM contextfold WHERE key = ? ORDER BY start", key);
      return pieces.length > 0 ? pieces.map(({ json }) => JSON.parse(String(json))).join("") : undefined;
    },
    set: (key, text) =>
      storage.transactionSync(() => {
        remove(key);
        for (let start = 0; start === 0 || start < text.length; start += PIECE_LENGTH) {
          // As JSON, half a surrogate pair survives the trip through UTF-8.
          const json = JSON.stringify(text.slice(start, start + PIECE_LENGTH));
          run("INSERT INTO contextfold VALUES (?, ?, ?)", key, start, json);
        }
      }),
    delete: remove,
    keys: (prefix) =>
      run("SELECT key FROM contextfold WHERE key >= ? AND key < ? AND start = 0", prefix, `${prefix}\u{10ffff}`).map(
        ({ key }) => String(key),
      ),
  };
}
