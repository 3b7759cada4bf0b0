import type { CatalogOptions } from "./resources.js";
declare const LISTS: readonly ["tools", "skills", "connectors", "databases", "mcp", "knowledgeBases", "agents"];
/** Each kind of resource by name, for performing effects. */
export type Resources = {
    [List in (typeof LISTS)[number]]: Map<string, Exclude<NonNullable<CatalogOptions[List]>[number], string>>;
};
export declare function readOptions(options: CatalogOptions): Promise<{
    json: string;
    resources: Resources;
}>;
export {};
