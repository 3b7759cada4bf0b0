export type { CallbackOptions, CallOptions } from "./abort.js";
export { type Catalog, createCatalog } from "./catalog/catalog.js";
export type { AuditRecord, CatalogEvent } from "./catalog/events.js";
export type { DisclosureOptions, InnerCall, ViewOptions } from "./catalog/options.js";
export type * from "./catalog/resources.js";
export type { CatalogView, Surface } from "./catalog/view.js";
export { type ChecklistItem, type Context, createContext } from "./context/context.js";
export type {
  CompactionSettings,
  ContextEvent,
  ContextOptions,
  ContextState,
  Model,
  RetrySettings,
} from "./context/options.js";
export type { Prepared, PrepareOptions } from "./context/prepare.js";
export type { RunOptions, RunResult } from "./context/run.js";
export type { Sent } from "./context/send.js";
export type { ToolCall } from "./context/tools.js";
export { type Core, loadCore } from "./core.js";
export { type Counter, loadCounter, type Vocabulary } from "./counter.js";
export * from "./discover/index.js";
export { ContextfoldError, type ErrorCode } from "./error.js";
export type { ToolMedia, ToolResult } from "./formats/format.js";
export type { FormatName } from "./formats/index.js";
export type { ArchiveEntry } from "./generated/types/ArchiveEntry.js";
export type { Breakdown } from "./generated/types/Breakdown.js";
export type { Classification } from "./generated/types/Classification.js";
export type { Compaction } from "./generated/types/Compaction.js";
export type { ErrorKind } from "./generated/types/ErrorKind.js";
export type { Explanation } from "./generated/types/Explanation.js";
export type { ResourceStatus } from "./generated/types/ResourceStatus.js";
export type { SearchHit } from "./generated/types/SearchHit.js";
export type { Tier } from "./generated/types/Tier.js";
export type { Store } from "./stores/store.js";
