/** Copies the fields of a response that bear on usage, so that its content never crosses into the core. */
export declare function usageJson(response: unknown): string;
/** Own fields, and the getters of the object's classes. */
export declare function fieldNames(object: object | null): string[];
