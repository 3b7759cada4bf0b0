import { indexedDBStore } from "contextfold/stores/indexeddb";

export default async function () {
  await indexedDBStore().set("key", "kept");
  return indexedDBStore().get("key");
}
