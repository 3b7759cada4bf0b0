import type { Store } from "./store.js";
/** Keeps archives in a folder, one file for each text, readable only by their owner. */
export declare function folderStore(path: string | URL): Required<Store>;
