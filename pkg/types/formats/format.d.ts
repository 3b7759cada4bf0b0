import type { OwnTool } from "../generated/types/OwnTool.js";
import type { PartKind } from "../generated/types/PartKind.js";
import type { Role } from "../generated/types/Role.js";
import type { Vendor } from "../generated/types/Vendor.js";
import type { Fields } from "./shape.js";
export type { Role };
/** One piece of a message, as the core sees it. */
export interface Part {
    kind: PartKind;
    text: string;
    /** The call that this part makes, answers, or (for media) arrived in the answer to. */
    callId?: string | undefined;
    /** The tool that a call names. */
    tool?: string | undefined;
    isError?: boolean | undefined;
    /** More results will follow for the same call. */
    isRunning?: boolean | undefined;
    detail?: unknown;
    /** A call as the provider spelt it, where its answer depends on that. */
    source?: Fields;
    /** The group of tools that a call's tool belongs to. */
    namespace?: string | undefined;
    /** A call's text is its whole input, and not JSON. */
    isFreeform?: boolean;
    /** It points to documents by their place in the request. */
    cites?: boolean;
}
/** Answers with the text to show instead, `null` to remove the part, or `undefined` to leave it. */
export type Visit = (part: Part) => string | null | undefined;
/** An image or document in a tool's result. */
export interface ToolMedia {
    mediaType: string;
    /** Base64. */
    data: string;
}
export interface ToolResult {
    /** For the model. */
    text: string;
    /** The call failed, and the text says how to correct it. */
    isError: boolean;
    media?: ToolMedia[];
}
/** A call that the model made, with its result. */
export interface Answer {
    call: Part;
    result: ToolResult;
}
/** The field that turns thinking on, and the budget's field within it. */
export type BudgetPath = [setting: string, budget: string];
/** A request body, taken apart. */
export interface Outline {
    /** The system prompt, as messages. */
    system: unknown[];
    /** Tool definitions, and any other field that the provider turns into prompt text. */
    tools: unknown[];
    /** The conversation. */
    messages: unknown[];
    /** The field that holds it, where that is not `messagesField`. */
    field?: string;
    /** Where `messages` starts in the body's own list. */
    offset: number;
    model: unknown;
    outputLimit: unknown;
    /** A thinking budget that the client adds to that limit, when it calls Claude. */
    addedThinking?: number | undefined;
    /** The tools that its tool choice names. */
    forced: unknown[];
}
/**
 * How one provider spells a request. A format only reads and rebuilds shapes: it decides nothing,
 * changes nothing in place, and passes on every field that it does not know.
 */
export interface Format {
    /** Whose API it is, or `other` where a request can reach any. */
    vendor: Vendor;
    /** The body's field that holds the conversation. */
    messagesField: string;
    /** Whether a system message is valid at any point of the conversation. */
    systemAnywhere: boolean;
    /** The most tools that the provider accepts. */
    maxTools?: number;
    /** Where a body can have a thinking budget that must stay below its output limit. */
    thinkingBudgets?: BudgetPath[];
    /** The method of the SDK's streaming helper that gives the whole response. */
    finalMethod?: string;
    outline(body: Fields): Outline;
    /** How many tools the body has, of those that ours can stand beside. */
    countTools(body: Fields): number;
    role(message: Fields): Role;
    /** Visits each part in order. Returns the message with the visitor's changes, or itself. */
    walk(message: Fields, visit: Visit): Fields;
    /** A function tool in neutral form; nothing for a provider's built-in one. */
    readTool(tool: Fields): OwnTool | undefined;
    /** Whether the body has the tool that a call names, other than as an entry of `outline` with that `name`. */
    defines?(body: Fields, call: Part): boolean;
    /** The messages in a response, why it stopped, and whether it asks for what `answerMessages` cannot give. */
    readResponse(response: Fields): {
        messages: Fields[];
        stop: unknown;
        awaitsCaller?: boolean;
    };
    /** Whether a stream's event only opens it, and holds no output. */
    isOpening(event: Fields): boolean;
    textMessage(role: Role, text: string): Fields;
    /** The messages that answer all the calls of one reply. */
    answerMessages(answers: Answer[]): Fields[];
    withModel(body: Fields, id: string): Fields;
    withMessages(body: Fields, messages: unknown[]): Fields;
    /** Marks a reply's calls as another model's, unless they are signed. For formats that reach Gemini. */
    withSignature?(message: Fields): Fields;
    /** Renames the calls that a message makes or answers. For formats that reach Mistral. */
    withCallIds?(message: Fields, rename: (id: string) => string): Fields;
    /** `shown` without numbered citations, if a document of the `history` has left it. */
    withoutLostCitations?(shown: unknown[], history: unknown[]): unknown[];
    /** Appends the tools that the body does not have yet. */
    withTools(body: Fields, tools: OwnTool[]): Fields;
    /** Appends to the system prompt, and takes out the `stale` text that was appended before. */
    withSystemText(body: Fields, text: string, stale?: string): Fields;
    /** `tokens` includes thinking. `fit` gives the budget to think with in place of a requested one, if any. */
    withOutputLimit(body: Fields, tokens: number, vendor: Vendor, fit?: (budget: number) => number | undefined): Fields;
    /** Drops what would keep the model from answering in plain text, in one piece, and lets no tool run. */
    forPlainText(body: Fields): Fields;
}
/** The parts of a message, in the order that `walk` visits them. */
export declare function partsOf(format: Format, message: Fields): Part[];
/** What parts say in plain text. */
export declare const wordsOf: (parts: Part[], separator?: string) => string;
