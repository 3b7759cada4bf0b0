/**
 * Lower-cased names that the guard must refuse.
 */
export type Hazards = {
    /**
     * User-defined functions, which may overload the name of a pure one.
     */
    functions: Array<string>;
    /**
     * Functions that PostgreSQL would call for `row.name`.
     */
    fields: Array<string>;
    /**
     * Views, operators and types that call such functions.
     */
    objects: Array<string>;
    /**
     * Views with their `CREATE` statements, which are held to the same rules as a query.
     */
    views: Array<[string, string]>;
};
