import { type CallOptions, throwIfAborted } from "../abort.js";
import type { ToolCall } from "../context/tools.js";
import { ContextfoldError, expect, guard } from "../error.js";
import type { ToolResult } from "../formats/format.js";
import { isFields } from "../formats/shape.js";
import type { CoreCatalog, CoreView } from "../generated/core.js";
import type { CatalogOutcome } from "../generated/types/CatalogOutcome.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Retain } from "../generated/types/Retain.js";
import type { Engine } from "../wasm/engine.js";
import { toJson } from "../wasm/json.js";
import { run, type Shared } from "./effects.js";
import { settingsOf, type ViewOptions } from "./options.js";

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
