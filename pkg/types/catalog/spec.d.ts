import type { CatalogOptions } from "./resources.js";
declare const LISTS: readonly ["tools", "skills", "connectors", "databases", "mcp", "knowledgeBases", "agents"];
/** Each kind of resource by name, for performing effects. */
export type Resources = {
    [List in (typeof LISTS)[number]]: Map<string, Exclude<NonNullable<CatalogOptions[List]>[number], string>>;
};
interface Spec {
    json: string;
    /** Each built-in tool's schema as a text of its own, which the core keeps in place of a tree. */
    schemas: string[];
    /** The characters of all that text. */
    size: number;
    resources: Resources;
}
export declare function readOptions(options: CatalogOptions): Promise<Spec>;
export {};
