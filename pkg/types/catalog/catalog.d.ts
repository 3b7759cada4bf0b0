import { type CallOptions } from "../abort.js";
import type { ResourceStatus } from "../generated/types/ResourceStatus.js";
import type { SearchHit } from "../generated/types/SearchHit.js";
import type { ViewOptions } from "./options.js";
import type { CatalogOptions } from "./resources.js";
import { type CatalogView } from "./view.js";
/** Every resource that your agents may use. Build it once, and give it to each context. */
export interface Catalog {
    /** The tools and actions that best match `query`, best first. An exact name always leads. */
    search(query: string, limit?: number): SearchHit[];
    /** What each resource holds, or why it cannot be reached. */
    status(): ResourceStatus[];
    /** Lists the tools and tables of every server and database again, or of those with this name. */
    refresh(name?: string, options?: CallOptions): Promise<void>;
    /** One agent's sight of the catalog, for a loop that uses no context. */
    view(options?: ViewOptions): CatalogView;
    /** Frees the catalog's memory once its last context has gone. It closes none of your clients. */
    dispose(): void;
}
/** Reads the resources, and lists each server and database. One that is down does not fail the rest. */
export declare function createCatalog(options: CatalogOptions, { signal }?: CallOptions): Promise<Catalog>;
