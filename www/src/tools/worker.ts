// Holds the catalog, away from the page's thread.
import { expose } from "comlink";
import {
  type Catalog,
  type CatalogView,
  createCatalog,
  type DisclosureOptions,
  loadCounter,
  type ResourceStatus,
  type Surface,
  type ToolCall,
  type ToolResult,
} from "contextfold";
import { catalogCost, surfaceCost } from "contextfold/replay";
import { sampleFiles } from "../sample/resources.ts";
import { messageOf } from "../ui/words.ts";
import { readSource, type Source } from "./sources.ts";

type Cost = Awaited<ReturnType<typeof catalogCost>>;

/** A resource, with what it would cost if it were the only one. */
export type Resource = ResourceStatus & Cost;

export interface Inventory extends Cost {
  resources: Resource[];
  isSample: boolean;
}

/** What the model sees. */
export type CountedSurface = Surface & { tokens: number };

type Item = Source & { resource: Resource };

let items: Item[] = [];
let isSample = false;
let catalog: Catalog | undefined;
let view: CatalogView | undefined;
let request = "";
let lastChange: Promise<unknown> = Promise.resolve();

function combine(sources: Source[]): Promise<Catalog> {
  const all = sources.map(({ options }) => options);
  return createCatalog({
    mcp: all.flatMap(({ mcp = [] }) => mcp),
    connectors: all.flatMap(({ connectors = [] }) => connectors),
    databases: all.flatMap(({ databases = [] }) => databases),
    skills: all.flatMap(({ skills = [] }) => skills),
  });
}

/** Tries a file on its own, so that a fault in it cannot touch what is loaded. */
async function admit(file: File, others: Item[]): Promise<Item> {
  const source = await readSource(
    file,
    others.map(({ resource }) => resource.name),
  );
  let alone: Catalog | undefined;
  try {
    alone = await combine([source]);
    const [status] = alone.status();
    if (!status || status.problem) throw new Error(status?.problem ?? "it defines nothing");
    if (others.some(({ resource }) => resource.kind === status.kind && resource.name === status.name))
      throw new Error(`"${status.name}" is loaded already; remove it first`);
    return { ...source, resource: { ...status, ...(await catalogCost(alone)) } };
  } catch (error) {
    source.close?.();
    throw error;
  } finally {
    alone?.dispose();
  }
}

async function replaceItems(next: Item[], isNextSample: boolean): Promise<Inventory> {
  const built = await combine(next);
  for (const item of items.filter((each) => !next.includes(each))) item.close?.();
  catalog?.dispose();
  [items, isSample, catalog] = [next, isNextSample, built];
  return { resources: items.map(({ resource }) => resource), isSample, ...(await catalogCost(built)) };
}

async function surfaceOf(view: CatalogView): Promise<CountedSurface> {
  const surface = await view.prepare(request);
  return { ...surface, tokens: await surfaceCost(surface) };
}

/** Adds each sound file, in place of the sample. Without files, goes back to the sample. */
async function add(files?: File[]): Promise<{ inventory?: Inventory; problems: string[] }> {
  const kept = files && !isSample ? items : [];
  const [next, problems] = [[...kept], [] as string[]];
  for (const file of files ?? sampleFiles()) {
    await admit(file, next).then(
      (item) => next.push(item),
      // The package names the option at fault, which here is the file itself.
      (error) => problems.push(`Could not add ${file.name}: ${messageOf(error).replace(/^options\.\S+ /, "")}`),
    );
  }
  return { problems, inventory: next.length > kept.length ? await replaceItems(next, !files) : undefined };
}

function remove({ kind, name }: Resource): Promise<Inventory> {
  const others = items.filter(({ resource }) => resource.kind !== kind || resource.name !== name);
  return replaceItems(others, isSample);
}

/** Changes wait for one another, so that files dropped while others load are not lost. */
function inTurn<T>(change: () => Promise<T>): Promise<T> {
  const done = lastChange.then(change);
  lastChange = done.catch(() => {});
  return done;
}

const api = {
  add: (files?: File[]) => inTurn(() => add(files)),
  remove: (resource: Resource) => inTurn(() => remove(resource)),

  /** Starts an agent afresh, with these modes and this request from its user. */
  async show(options: DisclosureOptions, asked: string): Promise<CountedSurface | undefined> {
    view?.dispose();
    [view, request] = [catalog?.view(options), asked];
    return view && surfaceOf(view);
  },

  search: (query: string) => catalog?.search(query, 8) ?? [],

  /** A call may load tools, so what the model sees comes back too. */
  async call(call: ToolCall): Promise<ToolResult & { tokens: number; surface: CountedSurface }> {
    const caller = view as CatalogView;
    const result = await caller.callTool(call);
    return { ...result, tokens: (await loadCounter()).count(result.text), surface: await surfaceOf(caller) };
  },
};

export type ToolsWorker = typeof api;
expose(api);
