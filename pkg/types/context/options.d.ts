import type { CallbackOptions, MaybePromise } from "../abort.js";
import type { Catalog } from "../catalog/catalog.js";
import type { CatalogEvent } from "../catalog/events.js";
import type { DisclosureOptions } from "../catalog/options.js";
import type { Counter } from "../counter.js";
import type { Discover } from "../discover/server.js";
import type { FormatName } from "../formats/index.js";
import type { ConversationEvent } from "../generated/types/ConversationEvent.js";
import type { Tier } from "../generated/types/Tier.js";
import type { Store } from "../stores/store.js";
export type Untyped = any;
/** A model that can serve the conversation. */
export interface Model<Request = Untyped, Response = unknown> {
    /** What the request's `model` field is set to. */
    id: string;
    /** Who serves it, such as `"openrouter"` or `"ollama"`. */
    provider?: string | undefined;
    /** Its window in tokens, if you know better than the bundled table. */
    contextWindow?: number | undefined;
    /** The most that it can write. */
    maxOutputTokens?: number | undefined;
    /** Sends a request to it. */
    call?: ((request: Request, options: CallbackOptions) => MaybePromise<Response>) | undefined;
    /** Asks its server for the window, when `contextWindow` is not given. */
    discover?: Discover | undefined;
}
/** How `send` retries when no other model is left. */
export interface RetrySettings {
    /** How often one call may go back to a model that has failed it. Default: 6. */
    maxRetries?: number | undefined;
    /** The first wait. It doubles with each failure. Default: 500. */
    baseDelayMs?: number | undefined;
    /** The longest wait. A provider that asks for more is given up on. Default: 60,000. */
    maxDelayMs?: number | undefined;
}
/** When to compact, how far, and how. */
export interface CompactionSettings {
    /** The share of the window at which to compact. Default: 0.5. */
    fraction?: number | undefined;
    /** Larger windows are treated as this large. Default: 256,000. */
    cap?: number | undefined;
    /** The share of the threshold to compact down to. Default: 0.5. */
    target?: number | undefined;
    /** The order of the tiers. `stubs`, `images` and `prune` follow if they are left out. */
    tiers?: Tier[] | undefined;
    /** Tools whose results are never stubbed, and are quoted in the digest. */
    protectedTools?: string[] | undefined;
}
export type ContextEvent = ConversationEvent | CatalogEvent;
/** What `context.state()` returns: plain JSON. Only `version` is meant to be read. */
export interface ContextState {
    version: number;
    [field: string]: unknown;
}
export interface ContextOptions<Request = Untyped, Response = unknown> extends DisclosureOptions {
    /** The shape of your request bodies. */
    format: FormatName;
    /** In fallback order. `body.model`, when set, names the one to start with. */
    models: Model<Request, Response>[];
    /** Tools, skills, APIs, databases and MCP servers to disclose progressively. */
    catalog?: Catalog | undefined;
    /**
     * Gets a ready request body, and returns the summary's text or the provider's response.
     * Default: the serving model's `call`. `false` turns the summary tier off.
     */
    summarize?: false | ((request: Request, options: CallbackOptions) => MaybePromise<unknown>) | undefined;
    /** A cheap on-device summariser for one long message. */
    summarizeLocally?: ((text: string, options: CallbackOptions) => MaybePromise<string>) | undefined;
    /** `false` turns off `summarizeLocally`, and no other tier. */
    tokenCompression?: boolean | undefined;
    /** Settings, or `false` to measure requests and change nothing. */
    compaction?: CompactionSettings | boolean | undefined;
    /**
     * Reads a file that the model has edited, to re-attach it after a compaction. The path comes
     * from the model, so confine it as your editing tool does. Return nothing to skip the file.
     */
    readFile?: ((path: string, options: CallbackOptions) => MaybePromise<string | null | undefined>) | undefined;
    /** How text is measured when no provider has counted it. Default: `"classes"`. */
    estimator?: "classes" | "characters" | "exact" | undefined;
    /** Counts text in the serving model's own tokens, instead of the bundled vocabularies. `false` turns both off. */
    counter?: false | Counter | ((text: string, options: CallbackOptions) => MaybePromise<number>) | undefined;
    /** Where archived text is kept. Default: memory, which `state()` then includes. */
    store?: Store | undefined;
    /** What `state()` returned, to resume a conversation. */
    state?: ContextState | null | undefined;
    retry?: RetrySettings | undefined;
    /** How long to wait for any one callback. Default: ten minutes. */
    timeoutMs?: number | undefined;
    /** Told of everything that happens. What it throws is ignored. */
    onEvent?: ((event: ContextEvent) => unknown) | undefined;
}
