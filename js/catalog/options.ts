// How one agent sees a catalog, and how that reaches the core.
import type { CallbackOptions, MaybePromise } from "../abort.js";
import { expect, hasCallback } from "../error.js";
import { isFields } from "../formats/shape.js";
import type { Brief } from "../generated/types/Brief.js";
import type { InnerCall as CoreCall } from "../generated/types/InnerCall.js";
import type { Engine } from "../wasm/engine.js";
import { toJson } from "../wasm/json.js";
import type { CatalogEvent } from "./events.js";

/** A call as you know it: the inner tool and its arguments, whichever mode the model used. */
export type InnerCall = Omit<CoreCall, "input"> & { input: Record<string, unknown> };

/** How one agent sees a catalog. A mode set here beats `model_config_json`, which beats `env`. */
export interface DisclosureOptions {
  skill_tool_mode?: "progressive" | "inline" | null | undefined;
  connector_tool_mode?: "progressive" | "legacy" | null | undefined;
  database_tool_mode?: "progressive" | "legacy" | null | undefined;
  mcp_tool_mode?: "progressive" | "legacy" | null | undefined;
  /** With more tools than this, only some are sent. Default: 12. */
  react_tool_selection_threshold?: number | undefined;
  /** How many are then picked for each request of the user. Default: 6. */
  react_tool_selection_max?: number | undefined;
  /** An agent's stored configuration, which may hold the settings above among others. */
  model_config_json?: object | string | null | undefined;
  /** Where the same settings are found in upper case. Default: `process.env`. */
  env?: object | undefined;
  /** The only categories that the agent sees and can call. */
  categories?: readonly string[] | undefined;
  /** The most tokens in one page of a listing or schema. Default: 4,000, and less in a small window. */
  replyTokens?: number | undefined;
  /** Asked before an inner tool runs. Anything but a yes, a throw included, stops the call. */
  approve?:
    | ((call: InnerCall, options: CallbackOptions) => MaybePromise<boolean | { approved: boolean; reason?: string }>)
    | undefined;
  /** Has a light model pick tools. Return its answer to `prompt`, or names. Without it, local search picks. */
  selectTools?:
    | ((
        task: { prompt: string; request: string; tools: Brief[]; max: number },
        options: CallbackOptions,
      ) => MaybePromise<string | readonly string[]>)
    | undefined;
  /** Replaces local search in selection and in the model's searches. Return names, best first. */
  rankTools?:
    | ((
        search: { query: string; tools: Brief[]; limit: number },
        options: CallbackOptions,
      ) => MaybePromise<readonly string[]>)
    | undefined;
}

export interface ViewOptions extends DisclosureOptions {
  /** What `state()` returned. */
  state?: object | null | undefined;
  /** How long a built-in tool, a knowledge base, an agent or a skill's file may take. Default: no limit. */
  timeoutMs?: number | undefined;
  onEvent?: ((event: CatalogEvent) => unknown) | undefined;
}

/** `options` without those that are a view's. */
export function withoutDisclosure<Options extends DisclosureOptions>(
  options: Options,
): Omit<Options, keyof DisclosureOptions> {
  return Object.fromEntries(Object.entries(options).filter(([key]) => !OWN.test(key))) as never;
}

const SETTING = /^((skill|connector|database|mcp)_tool_mode|react_tool_selection_(threshold|max)|model_config_json)$/;
const OWN = new RegExp(`${SETTING.source}|^(env|categories|replyTokens|approve|selectTools|rankTools)$`);

/** Deno throws for a variable that it was not allowed to read. */
function fromProcess(name: string): string | undefined {
  try {
    return globalThis.process?.env?.[name];
  } catch {
    return undefined;
  }
}

/** Only our own variables are read: an environment is full of secrets and bindings. @internal */
export function settingsOf(engine: Engine, options: ViewOptions): string {
  const { env, categories, replyTokens } = options;
  expect(env === undefined || isFields(env), "options.env", "an object");
  const variables = engine.CoreCatalog.variables().split(" ");
  const settings = {
    agent: Object.fromEntries(Object.entries(options).filter(([key]) => SETTING.test(key))),
    env: Object.fromEntries(
      variables.map((name) => [name, env ? (env as Record<string, unknown>)[name] : fromProcess(name)]),
    ),
    categories,
    replyTokens,
    canApprove: hasCallback(options.approve, "options.approve"),
    canSelect: hasCallback(options.selectTools, "options.selectTools"),
    canRank: hasCallback(options.rankTools, "options.rankTools"),
  };
  return toJson(settings, "options", "invalid_option");
}
