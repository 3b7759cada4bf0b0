/**
 * Finds the window that Ollama serves. Its default depends on the machine's memory and shows only
 * once a model is running, so a model whose Modelfile sets no `num_ctx` is loaded first.
 */
export declare const discoverOllama: (options?: import("./server.js").DiscoverOptions) => (id: string, options?: Partial<import("../abort.ts").CallbackOptions>) => Promise<import("./server.js").Discovered>;
