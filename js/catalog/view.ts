import { type CallbackOptions, type CallOptions, type MaybePromise, throwIfAborted } from "../abort.js";
import type { ToolCall } from "../context/tools.js";
import { ContextfoldError, expect, guard } from "../error.js";
import type { ToolResult } from "../formats/format.js";
import { isFields } from "../formats/shape.js";
import type { CoreCatalog, CoreView } from "../generated/core.js";
import type { Brief } from "../generated/types/Brief.js";
import type { CatalogOutcome } from "../generated/types/CatalogOutcome.js";
import type { InnerCall as CoreCall } from "../generated/types/InnerCall.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Retain } from "../generated/types/Retain.js";
import type { Engine } from "../wasm/engine.js";
import { toJson } from "../wasm/json.js";
import { run, type Shared } from "./effects.js";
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

/** The catalog's part of a request, in no provider's format. */
export interface Surface {
  tools: { name: string; description: string; inputSchema: OwnTool["inputSchema"] }[];
  /** To add to the system prompt. It is empty when there is nothing to add. */
  system: string;
  /** The names of the meta-tools among `tools`. */
  metaTools: string[];
}

/** What bounds the tools of one request. */
interface Occasion {
  contextWindow?: number | undefined;
  /** How many more tools the provider would accept. */
  slots?: number | undefined;
  /** The tools that the request's tool choice names. They are always sent. */
  forced?: string[] | undefined;
}

/** One agent's sight of a catalog. A context has its own; you need one only without a context. */
export interface CatalogView {
  /** What to send, given the user's newest request. It is the same object until something changes. */
  prepare(request?: string, options?: CallOptions & Occasion): Promise<Surface>;
  handles(name: string): boolean;
  /** Every name that `handles` accepts. */
  toolNames(): string[];
  /** Answers a call. `retain` marks a loaded skill or schema, which is worth keeping in view. */
  callTool(call: ToolCall, options?: CallOptions & { replyTokens?: number }): Promise<ToolResult & { retain?: Retain }>;
  /** Plain JSON, to pass as the `state` option later. */
  state(): object;
  dispose(): void;
}

/** @internal */
export interface View extends CatalogView {
  checkpoint(): void;
  /** Takes back what `prepare` has done since the checkpoint. */
  undo(): void;
}

/** @internal */
export function openView(engine: Engine, catalog: CoreCatalog, shared: Shared, options: ViewOptions): View {
  const state = toJson(options.state ?? {}, "state.catalog", "invalid_state");
  let core: CoreView | undefined = new engine.CoreView(catalog, settingsOf(engine, options), state);
  let surface: Surface;
  const use = <T>(call: (core: CoreView) => T): T => {
    if (!core) throw new ContextfoldError("disposed", "this view has been disposed");
    return guard(() => call(core as CoreView));
  };
  return {
    async prepare(request = "", { signal, contextWindow = 2 ** 31, slots = 2 ** 31, forced = [] } = {}) {
      expect(typeof request === "string", "request", "a string");
      throwIfAborted(signal);
      const task = use((core) => core.prepare(request, contextWindow, slots, forced));
      surface = (await run<Surface | null>(task, { ...shared, callbacks: options }, signal)) ?? surface;
      throwIfAborted(signal);
      return surface;
    },
    handles: (name) => use((core) => typeof name === "string" && core.handles(name)),
    toolNames: () => use((core) => core.toolNames()),
    async callTool(call, { signal, replyTokens = 2 ** 31 } = {}) {
      expect(isFields(call) && typeof call.name === "string", "call.name", "a string");
      throwIfAborted(signal);
      const input =
        typeof call.input === "string" ? call.input : toJson(call.input ?? {}, "call.input", "invalid_option");
      const attachments = new Map<string, string>();
      const keep = (base64: string): string => {
        const handle = `[attachment ${attachments.size + 1}]`;
        attachments.set(handle, base64);
        return handle;
      };
      const task = use((core) => core.call(call.name, input, replyTokens));
      const { media, retain, ...result } = await run<CatalogOutcome>(
        task,
        { ...shared, callbacks: options, keep },
        signal,
      );
      throwIfAborted(signal);
      const attached = media.map(({ mediaType, data }) => ({ mediaType, data: attachments.get(data) ?? data }));
      return { ...result, ...(attached.length > 0 && { media: attached }), ...(retain && { retain }) };
    },
    checkpoint: () => core?.checkpoint(),
    undo: () => core?.undo(),
    state: () => use((core) => core.state()),
    dispose() {
      core?.free();
      core = undefined;
    },
  };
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

/** Only our own variables are read: an environment is full of secrets and bindings. */
function settingsOf(engine: Engine, options: ViewOptions): string {
  const { env, categories, replyTokens } = options;
  expect(env === undefined || isFields(env), "options.env", "an object");
  const has = (name: "approve" | "selectTools" | "rankTools"): boolean => {
    expect(options[name] === undefined || typeof options[name] === "function", `options.${name}`, "a function");
    return options[name] !== undefined;
  };
  const variables = engine.CoreCatalog.variables().split(" ");
  const settings = {
    agent: Object.fromEntries(Object.entries(options).filter(([key]) => SETTING.test(key))),
    env: Object.fromEntries(
      variables.map((name) => [name, env ? (env as Record<string, unknown>)[name] : fromProcess(name)]),
    ),
    categories,
    replyTokens,
    canApprove: has("approve"),
    canSelect: has("selectTools"),
    canRank: has("rankTools"),
  };
  return toJson(settings, "options", "invalid_option");
}
