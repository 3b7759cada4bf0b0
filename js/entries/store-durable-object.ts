export { type DurableStorage, durableObjectStore } from "../stores/durable-object.js";
