/** A callback's result as text. */
export declare function textOf(result: unknown): string;
/** Rows whose cells are tagged as the core's renderer expects. */
export declare function tagRows(rows: unknown, mayWrite: boolean): object[];
