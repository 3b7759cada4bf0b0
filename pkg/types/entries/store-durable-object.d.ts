export { type DurableStorage, type DurableStore, durableObjectStore } from "../stores/durable-object.js";
