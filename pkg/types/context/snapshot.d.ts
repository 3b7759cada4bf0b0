/** A value's keys and leaves in visiting order. Strings are shared with the value, not copied. */
export type Snapshot = unknown[];
export declare function takeSnapshot(value: unknown): Snapshot;
export declare function matches(value: unknown, snapshot: Snapshot): boolean;
