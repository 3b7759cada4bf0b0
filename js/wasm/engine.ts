import createCoreGlue from "glue:core";
import { instances } from "./instances.js";
import { compile, type ModuleName } from "./sources.js";

/** The core module's exports. */
export type Engine = typeof import("../generated/core.js") & { memory: WebAssembly.Memory };

/** The generated bindings, not yet tied to an instance. */
export interface Glue {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
}

export const loadEngine = (): Promise<Engine> => load("core", createCoreGlue);

/** A module's exports, started on first use. */
export async function load<Exports>(name: ModuleName, createGlue: () => Glue): Promise<Exports> {
  const module = instances.has(name) ? undefined : await compile(name);
  if (module && !instances.has(name)) {
    const glue = createGlue();
    // The glue's asynchronous start touches `Response`, which costs Node 40 ms to load.
    instances.set(name, { ...glue, memory: glue.initSync({ module }).memory });
  }
  return instances.get(name) as Exports;
}
