import { withoutDisclosure } from "../catalog/options.js";
import { expect, hasCallback } from "../error.js";
import type { Format } from "../formats/format.js";
import { formats } from "../formats/index.js";
import { isFields, isFunction } from "../formats/shape.js";
import { toJson } from "../wasm/json.js";
import { isProvided } from "../wasm/sources.js";
import type { ContextOptions } from "./options.js";

const DEFAULT_TIMEOUT_MS = 600_000;
/** A longer delay makes `setTimeout` fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export interface Configuration {
  format: Format;
  timeoutMs: number;
  /** For the core, which checks everything that JSON can carry. */
  json: string;
}

/** Checks the callbacks, and reduces each to whether it was given. */
export function configure(options: ContextOptions): Configuration {
  expect(isFields(options), "options", "an object");
  const { models, summarize, summarizeLocally, readFile, counter, compaction, store, state, onEvent, ...rest } =
    options;
  const { timeoutMs = DEFAULT_TIMEOUT_MS, catalog, ...plain } = withoutDisclosure(rest);
  expect(Object.hasOwn(formats, options.format), "options.format", `one of ${Object.keys(formats).join(", ")}`);
  expect(Array.isArray(models), "options.models", "an array");
  expect(typeof timeoutMs === "number" && timeoutMs > 0, "options.timeoutMs", "a number above 0");
  expect(
    store === undefined || [store?.get, store?.set].every(isFunction),
    "options.store",
    "an object with get and set",
  );
  expect(
    !counter || isFunction(counter) || isFunction((counter as { count?: unknown }).count),
    "options.counter",
    "a function, an object with count, or false",
  );
  hasCallback(onEvent, "options.onEvent");

  const format = formats[options.format];
  const hasVocabulary = counter !== false && (isProvided("o200k_base") || isProvided("cl100k_base"));
  const forCore = {
    ...plain,
    models: models.map((model, index) => {
      expect(isFields(model), `options.models[${index}]`, "an object with an id");
      return {
        ...model,
        call: hasCallback(model.call, `options.models[${index}].call`),
        discover: hasCallback(model.discover, `options.models[${index}].discover`),
      };
    }),
    compaction: typeof compaction === "boolean" ? undefined : compaction,
    measureOnly: compaction === false,
    summarize: summarize === undefined ? undefined : summarize !== false && hasCallback(summarize, "options.summarize"),
    summarizeLocally: hasCallback(summarizeLocally, "options.summarizeLocally"),
    readFile: hasCallback(readFile, "options.readFile"),
    counter: counter ? "host" : hasVocabulary ? "vocabulary" : "none",
    systemAnywhere: format.systemAnywhere,
    maxTools: format.maxTools,
  };
  return {
    format,
    timeoutMs: Math.min(timeoutMs, MAX_TIMEOUT_MS),
    json: toJson(forCore, "options", "invalid_option", keepMistakes),
  };
}

/** JSON would drop a misspelt callback and turn NaN into "not given", so the core could not object. */
const keepMistakes = (_: string, value: unknown): unknown =>
  isFunction(value) ? "a function" : typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
