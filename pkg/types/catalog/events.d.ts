import type { CatalogEvent as CoreEvent } from "../generated/types/CatalogEvent.js";
type Audit = Extract<CoreEvent, {
    type: "audit";
}>;
/** The record of one call to an inner tool. It never holds credentials. */
export type AuditRecord = Omit<Audit, "input"> & {
    input: Record<string, unknown>;
    /** When the call began, in ISO 8601. */
    at: string;
    durationMs: number;
};
export type CatalogEvent = Exclude<CoreEvent, Audit> | AuditRecord;
/** Tells a listener, whose faults are its own. The core has no clock, so the time is added here. */
export declare function publish(listener: ((event: CatalogEvent) => unknown) | undefined, event: CoreEvent, began: number): void;
export {};
