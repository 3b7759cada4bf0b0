import { discoverer, least, sameId } from "./server.js";

export { discoverOllama } from "./ollama.js";
export type { Discover, Discovered, DiscoverOptions } from "./server.js";

type List<Fields> = { data?: (Fields & { id?: string })[] };

/** Finds the window that LM Studio has loaded a model with. It has none until the model is loaded. */
export const discoverLMStudio = discoverer("http://localhost:1234", async (id, ask) => {
  type Instance = { id?: string; config?: { context_length?: number } };
  const current = await ask<{ models?: { key?: string; loaded_instances?: Instance[] }[] }>("/api/v1/models");
  if (!current?.models) {
    const older = await ask<List<{ loaded_context_length?: number }>>("/api/v0/models");
    return least(older?.data?.find((model) => sameId(model.id, id))?.loaded_context_length);
  }
  const named = current.models.flatMap((model) => model.loaded_instances ?? []).find((each) => sameId(each.id, id));
  const instances = named ? [named] : current.models.find((model) => sameId(model.key, id))?.loaded_instances;
  return least(...(instances ?? []).map((instance) => instance.config?.context_length));
});

/** Finds the `max_model_len` that vLLM was started with. A LoRA adapter has its base model's. */
export const discoverVllm = discoverer("http://localhost:8000", async (id, ask) => {
  const listed = await ask<List<{ max_model_len?: number; parent?: string }>>("/v1/models");
  const named = (name: string) => listed?.data?.find((model) => sameId(model.id, name));
  const model = named(id);
  return least(model?.max_model_len ?? named(model?.parent ?? id)?.max_model_len);
});

/** Finds the window of one of llama.cpp's slots, which may be a share of `--ctx-size`. */
export const discoverLlamaCpp = discoverer("http://localhost:8080", async (id, ask) => {
  // A router needs the model's name, and a server of one model ignores it.
  const props = await ask<{ default_generation_settings?: { n_ctx?: number } }>(
    `/props?model=${encodeURIComponent(id)}`,
  );
  const slot = least(props?.default_generation_settings?.n_ctx);
  if (slot) return slot;
  const { data } = (await ask<List<{ meta?: { n_ctx?: number } }>>("/v1/models")) ?? {};
  return least(data?.find((model) => data.length === 1 || sameId(model.id, id))?.meta?.n_ctx);
});

/** Finds the window and output cap of the provider that OpenRouter prefers for a model. */
export const discoverOpenRouter = discoverer("https://openrouter.ai/api/v1", async (id, ask) => {
  type Limits = { context_length?: number; max_completion_tokens?: number };
  const listed = await ask<List<Limits & { canonical_slug?: string; top_provider?: Limits }>>("/api/v1/models");
  const named = (name: string) =>
    listed?.data?.find((model) => sameId(model.id, name)) ??
    listed?.data?.find((model) => sameId(model.canonical_slug, name));
  // `:free` is listed with limits of its own; routing hints such as `:nitro` are not listed.
  const model = named(id) ?? named(id.replace(/:\w+$/, ""));
  const contextWindow = least(model?.top_provider?.context_length) ?? least(model?.context_length);
  const maxOutputTokens = least(model?.top_provider?.max_completion_tokens);
  return contextWindow && { contextWindow, ...(maxOutputTokens && { maxOutputTokens }) };
});
