/**
 * The SQL that a database speaks.
 */
export type Dialect = "sqlite" | "postgres" | "mysql";
