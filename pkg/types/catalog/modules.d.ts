export declare function loadImporters(): Promise<typeof import("../generated/importers.js")>;
export declare function loadSqlGuard(): Promise<typeof import("../generated/sql.js")>;
