import type { CatalogEvent as CoreEvent } from "../generated/types/CatalogEvent.js";
import { notify } from "../notify.js";

type Audit = Extract<CoreEvent, { type: "audit" }>;

/** The record of one call to an inner tool. It never holds credentials. */
export type AuditRecord = Omit<Audit, "input"> & {
  input: Record<string, unknown>;
  /** When the call began, in ISO 8601. */
  at: string;
  durationMs: number;
};

export type CatalogEvent = Exclude<CoreEvent, Audit> | AuditRecord;

/** Tells a listener, whose faults are its own. The core has no clock, so the time is added here. */
export function publish(
  listener: ((event: CatalogEvent) => unknown) | undefined,
  event: CoreEvent,
  began: number,
): void {
  const timed =
    event.type === "audit" ? { ...event, at: new Date(began).toISOString(), durationMs: Date.now() - began } : event;
  notify(listener, timed as CatalogEvent);
}
