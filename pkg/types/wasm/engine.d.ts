import { type ModuleName } from "./sources.js";
/** The core module's exports. */
export type Engine = typeof import("../generated/core.js") & {
    memory: WebAssembly.Memory;
};
/** The generated bindings, not yet tied to an instance. */
export interface Glue {
    initSync(options: {
        module: WebAssembly.Module;
    }): {
        memory: WebAssembly.Memory;
    };
}
export declare const loadEngine: () => Promise<Engine>;
/** A module's exports, started on first use. */
export declare function load<Exports>(name: ModuleName, createGlue: () => Glue): Promise<Exports>;
