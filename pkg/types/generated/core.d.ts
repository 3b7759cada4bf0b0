/* tslint:disable */
/* eslint-disable */

export class CoreCatalog {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The built-in tools' `schemas` come apart from `spec`, where they would be escaped and parsed twice.
     */
    constructor(spec: string, schemas: string[]);
    refresh(is_database: boolean, name: string): RunningTask;
    search(query: string, limit: number): any;
    status(): any;
    static variables(): string;
}

export class CoreConversation {
    free(): void;
    [Symbol.dispose](): void;
    admitReply(tool: string, text: string, title?: string | null, reload?: string | null): RunningTask;
    /**
     * The file's content is the writer's one part.
     */
    alreadyRead(path: string, writer: MessageWriter): boolean;
    archived(): any;
    callTool(name: string, input: string): RunningTask;
    discovered(index: number, id: string, context_window: number, max_output_tokens?: number | null): void;
    discoveryFailed(id: string, problem: string): void;
    explain(): any;
    forgetArchive(): void;
    handles(name: string): boolean;
    constructor(options: string, state?: Uint8Array | number[] | null);
    newestRequest(): number | undefined;
    observeError(failure: any): any;
    observe(response: string): void;
    offersOwnTools(given: number, has_catalog: boolean): boolean;
    ownTools(): any;
    pin(text: string): void;
    prepare(request: any): RunningTask;
    replyBudget(): number;
    seal(is_header: boolean, length: number): void;
    send(request: any, now: number): RunningTask;
    setGoal(criteria: string): void;
    /**
     * Makes the writer's parts the message at `index`.
     */
    setMessage(is_header: boolean, index: number, role: string, writer: MessageWriter): void;
    setPlan(steps: string): void;
    state(): string;
    storeKey(id: string): string;
    storePrefix(): string;
    takeEvents(): any;
}

export class CoreView {
    free(): void;
    [Symbol.dispose](): void;
    call(name: string, input: string, reply_tokens: number): RunningTask;
    checkpoint(): void;
    handles(name: string): boolean;
    constructor(catalog: CoreCatalog, options: string, state: string);
    /**
     * The surface, or null if it is the one that was sent last.
     */
    prepare(request: string, window: number, slots: number, forced: string[]): RunningTask;
    state(): any;
    toolNames(): any;
    undo(): void;
}

/**
 * Collects the parts of one message.
 */
export class MessageWriter {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Describes the part whose text comes next.
     */
    label(kind: string, call_id: string | null | undefined, tool: string | null | undefined, is_error: boolean, is_running: boolean, detail?: string | null): void;
    constructor();
    /**
     * Takes `length` bytes of that text from the inbox.
     */
    take(core: CoreConversation, length: number, is_last: boolean): void;
}

export class RunningTask {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    resume(reply: any): any;
    /**
     * Returns `{ effect }` or `{ done }`.
     */
    start(): any;
}

export function archiveKeys(saved: string): any;

export function classify(failure: any): any;

export function continued(matching: any): number | undefined;

export function estimateInbox(length: number): number;

export function eviction(members: any): any;

export function failureText(message: string): string;

export function inboxAddress(): number;

export function inboxCapacity(): number;

/**
 * Leaves a free block, unless there is one, for what this much JSON or YAML will become.
 */
export function makeRoom(characters: number): void;

export function nextMove(progress: any): any;

export function redact(message: string): string;

export function refusal(tool: string, answer: string): string | undefined;

export function shortCallId(id: string): string;

export function thinkingBudget(requested: number, output_limit: number): number | undefined;

export function threshold(context_window: number, max_output_tokens?: number | null): number;

export function withholding(vendor: string, media_type: string, length: number): string | undefined;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_corecatalog_free: (a: number, b: number) => void;
    readonly __wbg_coreconversation_free: (a: number, b: number) => void;
    readonly __wbg_coreview_free: (a: number, b: number) => void;
    readonly __wbg_messagewriter_free: (a: number, b: number) => void;
    readonly __wbg_runningtask_free: (a: number, b: number) => void;
    readonly archiveKeys: (a: number, b: number) => any;
    readonly classify: (a: any) => [number, number, number];
    readonly continued: (a: any) => [number, number, number];
    readonly corecatalog_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly corecatalog_refresh: (a: number, b: number, c: number, d: number) => number;
    readonly corecatalog_search: (a: number, b: number, c: number, d: number) => any;
    readonly corecatalog_status: (a: number) => any;
    readonly corecatalog_variables: () => [number, number];
    readonly coreconversation_admitReply: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => number;
    readonly coreconversation_alreadyRead: (a: number, b: number, c: number, d: number) => number;
    readonly coreconversation_archived: (a: number) => any;
    readonly coreconversation_callTool: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly coreconversation_discovered: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly coreconversation_discoveryFailed: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly coreconversation_explain: (a: number) => any;
    readonly coreconversation_forgetArchive: (a: number) => void;
    readonly coreconversation_handles: (a: number, b: number, c: number) => number;
    readonly coreconversation_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly coreconversation_newestRequest: (a: number) => number;
    readonly coreconversation_observe: (a: number, b: number, c: number) => void;
    readonly coreconversation_observeError: (a: number, b: any) => [number, number, number];
    readonly coreconversation_offersOwnTools: (a: number, b: number, c: number) => number;
    readonly coreconversation_ownTools: (a: number) => any;
    readonly coreconversation_pin: (a: number, b: number, c: number) => [number, number];
    readonly coreconversation_prepare: (a: number, b: any) => [number, number, number];
    readonly coreconversation_replyBudget: (a: number) => number;
    readonly coreconversation_seal: (a: number, b: number, c: number) => void;
    readonly coreconversation_send: (a: number, b: any, c: number) => [number, number, number];
    readonly coreconversation_setGoal: (a: number, b: number, c: number) => [number, number];
    readonly coreconversation_setMessage: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly coreconversation_setPlan: (a: number, b: number, c: number) => [number, number];
    readonly coreconversation_state: (a: number) => [number, number];
    readonly coreconversation_storeKey: (a: number, b: number, c: number) => [number, number, number, number];
    readonly coreconversation_storePrefix: (a: number) => [number, number];
    readonly coreconversation_takeEvents: (a: number) => any;
    readonly coreview_call: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly coreview_checkpoint: (a: number) => void;
    readonly coreview_handles: (a: number, b: number, c: number) => number;
    readonly coreview_new: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly coreview_prepare: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly coreview_state: (a: number) => any;
    readonly coreview_toolNames: (a: number) => any;
    readonly coreview_undo: (a: number) => void;
    readonly estimateInbox: (a: number) => number;
    readonly eviction: (a: any) => [number, number, number];
    readonly failureText: (a: number, b: number) => [number, number];
    readonly inboxAddress: () => number;
    readonly inboxCapacity: () => number;
    readonly makeRoom: (a: number) => void;
    readonly messagewriter_label: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number) => void;
    readonly messagewriter_new: () => number;
    readonly messagewriter_take: (a: number, b: number, c: number, d: number) => void;
    readonly nextMove: (a: any) => [number, number, number];
    readonly redact: (a: number, b: number) => [number, number];
    readonly refusal: (a: number, b: number, c: number, d: number) => [number, number];
    readonly runningtask_resume: (a: number, b: any) => [number, number, number];
    readonly runningtask_start: (a: number) => [number, number, number];
    readonly shortCallId: (a: number, b: number) => [number, number];
    readonly thinkingBudget: (a: number, b: number) => number;
    readonly threshold: (a: number, b: number) => number;
    readonly withholding: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
