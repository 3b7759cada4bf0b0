import type { Store } from "./store.js";
/** Keeps archives in a browser, in an IndexedDB database of their own. */
export declare function indexedDBStore(name?: string): Required<Store>;
