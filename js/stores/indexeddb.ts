import { expect } from "../error.js";
import type { Store } from "./store.js";

const TABLE = "texts";

/** Keeps archives in a browser, in an IndexedDB database of their own. */
export function indexedDBStore(name = "contextfold"): Required<Store> {
  expect(typeof name === "string", "name", "a string");
  let opening: Promise<IDBDatabase> | undefined;

  const open = (): Promise<IDBDatabase> =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const database = request.result;
        // An open connection would block another tab from deleting the database.
        database.onclose = database.onversionchange = () => {
          database.close();
          opening = undefined;
        };
        resolve(database);
      };
    });

  async function transact<T>(mode: IDBTransactionMode, ask: (table: IDBObjectStore) => IDBRequest): Promise<T> {
    opening ??= open().catch((error) => {
      opening = undefined;
      throw error;
    });
    const transaction = (await opening).transaction(TABLE, mode);
    const request = ask(transaction.objectStore(TABLE));
    // A request can succeed and its transaction still fail, as it does when the quota is full.
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return {
    get: (key) => transact<string | undefined>("readonly", (table) => table.get(key)),
    set: (key, text) => transact("readwrite", (table) => table.put(text, key)),
    delete: (key) => transact("readwrite", (table) => table.delete(key)),
    keys: (prefix) =>
      transact<string[]>("readonly", (table) => table.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`))),
  };
}
