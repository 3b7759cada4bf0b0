/** A value's keys and leaves in visiting order. Strings are shared with the value, not copied. */
export type Snapshot = unknown[];
export declare function takeSnapshot(value: unknown): Snapshot;
/** Whether the value has to be made `plain` before a format can read it. */
export declare const hasInstances: (snapshot: Snapshot) => boolean;
export declare function matches(value: unknown, snapshot: Snapshot): boolean;
