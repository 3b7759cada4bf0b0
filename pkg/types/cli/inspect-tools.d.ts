import type { CatalogOptions } from "../catalog/resources.js";
export declare function inspectToolsCommand(source: CatalogOptions, json: boolean): Promise<number>;
