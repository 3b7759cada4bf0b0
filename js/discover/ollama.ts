import { discoverer, least, sameId } from "./server.js";

interface Running {
  models?: { name?: string; model?: string; context_length?: number }[];
}

interface Shown {
  parameters?: string;
  remote_host?: string;
  model_info?: Record<string, unknown>;
}

/**
 * Finds the window that Ollama serves. Its default depends on the machine's memory and shows only
 * once a model is running, so a model whose Modelfile sets no `num_ctx` is loaded first.
 */
export const discoverOllama = discoverer("http://localhost:11434", async (model, ask) => {
  async function running(): Promise<number | undefined> {
    const { models } = (await ask<Running>("/api/ps")) ?? {};
    const isModel = (name?: string): boolean => sameId(name, model) || sameId(name, `${model}:latest`);
    return least(models?.find((each) => isModel(each.name) || isModel(each.model))?.context_length);
  }

  const loaded = await running();
  if (loaded) return loaded;

  const shown = await ask<Shown>("/api/show", { model });
  if (!shown) return undefined;
  const trained = Object.entries(shown.model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key))?.[1];
  const configured = least(Number(shown.parameters?.match(/^\s*num_ctx\s+(\d+)/m)?.[1]));
  // Ollama caps `num_ctx` at the training maximum, and its cloud serves that maximum.
  if (configured || shown.remote_host) return least(configured, trained);

  // With no prompt, this only loads the model.
  await ask("/api/generate", { model, stream: false });
  return running();
});
