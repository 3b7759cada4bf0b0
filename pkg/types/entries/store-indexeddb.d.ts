export { indexedDBStore } from "../stores/indexeddb.js";
