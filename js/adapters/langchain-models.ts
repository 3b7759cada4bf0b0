// A LangChain model's id and output limit, which have no common interface.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { withThinkingFitted } from "../context/thinking.js";
import type { Fields } from "../formats/shape.js";
import { loadEngine } from "../wasm/engine.js";

/** Where providers keep the output limit. It is a setting of the model, not of a call. */
const LIMIT_FIELDS = ["maxTokens", "maxOutputTokens", "numPredict"];

/** A model from `initChatModel` keeps its settings apart, and makes the real one on demand. */
const settingsOf = (model: object): Fields => ((model as Fields)._defaultConfig ?? model) as Fields;

export function idOf(model: object): string {
  const { model: id, modelName, modelId } = settingsOf(model);
  return String(id ?? modelName ?? modelId ?? model.constructor.name);
}

export const limitOf = (model: object): number | undefined =>
  LIMIT_FIELDS.map((field) => Number(settingsOf(model)[field])).find((tokens) => tokens > 0);

export const describeModel = (model: BaseChatModel) => ({ model, id: idOf(model), maxOutputTokens: limitOf(model) });

export async function withOutputLimit(given: BaseChatModel, tokens: number | undefined): Promise<BaseChatModel> {
  if (tokens === undefined) return given;
  const model = (await (given as { _getModelInstance?(): Promise<BaseChatModel> })._getModelInstance?.()) ?? given;
  const field = LIMIT_FIELDS.find((name) => name in model);
  if (!field) return model;
  // Some models rebuild themselves from `fields` when tools are bound.
  const { fields, thinking } = model as { fields?: Fields; thinking?: unknown };
  const rebuilt = fields && {
    fields: { ...fields, [fields.maxCompletionTokens ? "maxCompletionTokens" : field]: tokens },
  };
  const fitted = withThinkingFitted(await loadEngine(), { thinking }, ["thinking", "budget_tokens"], tokens);
  const settings = { [field]: tokens, thinking: "thinking" in fitted ? fitted.thinking : { type: "disabled" } };
  return Object.assign(Object.create(model), settings, rebuilt);
}
