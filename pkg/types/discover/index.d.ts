export { discoverOllama } from "./ollama.js";
export type { Discover, Discovered, DiscoverOptions } from "./server.js";
/** Finds the window that LM Studio has loaded a model with. It has none until the model is loaded. */
export declare const discoverLMStudio: (options?: import("./server.js").DiscoverOptions) => (id: string, options?: Partial<import("../abort.ts").CallbackOptions>) => Promise<import("./server.js").Discovered>;
/** Finds the `max_model_len` that vLLM was started with. A LoRA adapter has its base model's. */
export declare const discoverVllm: (options?: import("./server.js").DiscoverOptions) => (id: string, options?: Partial<import("../abort.ts").CallbackOptions>) => Promise<import("./server.js").Discovered>;
/** Finds the window of one of llama.cpp's slots, which may be a share of `--ctx-size`. */
export declare const discoverLlamaCpp: (options?: import("./server.js").DiscoverOptions) => (id: string, options?: Partial<import("../abort.ts").CallbackOptions>) => Promise<import("./server.js").Discovered>;
/** Finds the window and output cap of the provider that OpenRouter prefers for a model. */
export declare const discoverOpenRouter: (options?: import("./server.js").DiscoverOptions) => (id: string, options?: Partial<import("../abort.ts").CallbackOptions>) => Promise<import("./server.js").Discovered>;
