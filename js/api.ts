export type { CallbackOptions, CallOptions } from "./abort.js";
export { type Core, loadCore } from "./core.js";
export { ContextfoldError, type ErrorCode } from "./error.js";
