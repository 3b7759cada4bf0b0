export type { CallbackOptions, CallOptions } from "./abort.js";
export { type Core, loadCore } from "./core.js";
export { type Counter, loadCounter, type Vocabulary } from "./counter.js";
export { ContextfoldError, type ErrorCode } from "./error.js";
