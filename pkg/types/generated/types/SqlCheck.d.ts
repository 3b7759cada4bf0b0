import type { Dialect } from "./Dialect.js";
import type { Hazards } from "./Hazards.js";
/**
 * A statement to check, and the rules to check it by.
 */
export type SqlCheck = {
    /**
     * What the model wrote.
     */
    sql: string;
    /**
     * The SQL that the database speaks.
     */
    dialect: Dialect;
    /**
     * The most rows to fetch.
     */
    limit: number;
    /**
     * Further functions that are pure.
     */
    allowFunctions: Array<string>;
    /**
     * What this database defines that could write.
     */
    hazards: Hazards;
};
