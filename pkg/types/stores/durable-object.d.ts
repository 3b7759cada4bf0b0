import type { Store } from "./store.js";
/** What this store uses of a SQLite-backed Durable Object's `ctx.storage`. */
export interface DurableStorage {
    sql: {
        exec(query: string, ...bindings: (string | number)[]): Iterable<Record<string, unknown>>;
    };
    transactionSync<T>(work: () => T): T;
}
/** It is synchronous, so your own writes to it can share a `transactionSync`. */
export interface DurableStore extends Store {
    get(key: string): string | undefined;
    set(key: string, text: string): void;
    delete(key: string): void;
    keys(prefix: string): string[];
}
/** Keeps archives in a table of a Durable Object's storage. A text of any size is written whole or not at all. */
export declare function durableObjectStore(storage: DurableStorage): DurableStore;
