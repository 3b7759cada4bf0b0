import { type CallOptions, throwIfAborted } from "../abort.js";
import { ContextfoldError, expect, guard } from "../error.js";
import type { CoreCatalog } from "../generated/core.js";
import type { ResourceStatus } from "../generated/types/ResourceStatus.js";
import type { SearchHit } from "../generated/types/SearchHit.js";
import { loadEngine } from "../wasm/engine.js";
import { run } from "./effects.js";
import { watchTools } from "./mcp.js";
import type { ViewOptions } from "./options.js";
import type { CatalogOptions } from "./resources.js";
import { readOptions } from "./spec.js";
import { type CatalogView, openView } from "./view.js";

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
export async function createCatalog(options: CatalogOptions, { signal }: CallOptions = {}): Promise<Catalog> {
  const engine = await loadEngine();
  const { json, schemas, size, resources } = await readOptions(options);
  throwIfAborted(signal);
  guard(() => engine.makeRoom(size));
  let core: CoreCatalog | undefined = guard(() => new engine.CoreCatalog(json, schemas));
  const use = <T>(call: (core: CoreCatalog) => T): T => {
    if (!core) throw new ContextfoldError("disposed", "this catalog has been disposed");
    return guard(() => call(core as CoreCatalog));
  };
  const shared = { resources, relist: (name: string): Promise<unknown> => list(false, name).catch(() => {}) };
  const reach = { ...shared, callbacks: { onEvent: options.onEvent } };
  const list = async (isDatabase: boolean, name: string, signal?: AbortSignal) =>
    run(
      use((core) => core.refresh(isDatabase, name)),
      reach,
      signal,
    );
  const unwatch = [...resources.mcp].map(([name, { client }]) => watchTools(client, () => shared.relist(name)));

  const catalog: Catalog = {
    search(query, limit = 10) {
      expect(typeof query === "string", "query", "a string");
      expect(limit >= 0, "limit", "a number, 0 or more");
      return use((core) => core.search(query, Math.min(limit, 2 ** 31)));
    },
    status: () => use((core) => core.status()),
    async refresh(only, { signal } = {}) {
      const names = (all: Map<string, unknown>) =>
        [...all.keys()].filter((name) => only === undefined || name === only);
      const [servers, databases] = [names(resources.mcp), names(resources.databases)];
      expect(only === undefined || servers.length + databases.length > 0, "name", "that of a server or database");
      await Promise.all([
        ...servers.map((name) => list(false, name, signal)),
        ...databases.map((name) => list(true, name, signal)),
      ]);
      throwIfAborted(signal);
    },
    view: (options = {}) => use((core) => openView(engine, core, shared, options)),
    dispose() {
      for (const stop of unwatch) stop();
      core?.free();
      core = undefined;
    },
  };
  try {
    await catalog.refresh(undefined, { signal });
    return catalog;
  } catch (error) {
    catalog.dispose();
    throw error;
  }
}
