import { asSchema, dynamicTool, jsonSchema, type ToolSet, wrapLanguageModel } from "ai";
import { showable } from "../context/attachments.js";
import { ContextfoldError } from "../error.js";
import { aiSdk } from "../formats/ai-sdk.js";
import { toolOutput } from "../formats/ai-sdk-parts.js";
import type { ToolResult } from "../formats/format.js";
import { isFields } from "../formats/shape.js";
import { loadEngine } from "../wasm/engine.js";
import { type CallParams, type SdkModel, type Streamed, type StreamPart, watched } from "./ai-sdk-stream.js";
import { Conversations, named } from "./conversations.js";
import { namedConversations } from "./named.js";
import { type AdapterOptions, listed, type NamedConversations, readModels, type Step } from "./options.js";
import type { Conversation } from "./pool.js";

type GivenModel = Parameters<typeof wrapLanguageModel>[0]["model"];
type Generated = Awaited<ReturnType<SdkModel["doGenerate"]>>;

export interface AiSdkOptions<Tools extends ToolSet> extends AdapterOptions<GivenModel> {
  /** Your tools. The SDK goes on running them. */
  tools?: Tools | undefined;
}

export interface Folded<Tools extends ToolSet> extends NamedConversations {
  /** Fits each request, and falls back through your models. */
  model: SdkModel;
  /** Yours, and contextfold's as dynamic tools. */
  tools: Tools;
}

/** Unanswered calls are rare, so this is reached only after a long time, and by the oldest. */
const MAX_UNANSWERED = 10_000;

/**
 * Gives `generateText`, `streamText` or an agent a `model` and `tools` that stay inside the window.
 * Name a conversation with `providerOptions: { contextfold: { conversation: id } }`.
 */
export async function contextfold<Tools extends ToolSet = Record<never, never>>({
  tools: given,
  models: entries,
  ...options
}: AiSdkOptions<Tools>): Promise<Folded<Tools>> {
  const models = readModels<GivenModel>(entries, (value) => isFields(value) && "doGenerate" in value, describeModel);
  const conversations = new Conversations(options, models);
  const names = await conversations.toolNames();
  // Without any tools there is no loop that would answer ours.
  const hasLoop = options.catalog !== undefined || Object.keys(given ?? {}).length > 0;
  const ours = new Set(hasLoop ? names.filter((name) => !Object.hasOwn(given ?? {}, name)) : []);
  const callers = new Map<string, Conversation>();

  /** A tool is told only its call's id, so that must lead to one conversation. Some servers reuse ids. */
  function claim(conversation: Conversation, givenId: string): string {
    const id = callers.has(givenId) ? crypto.randomUUID().replaceAll("-", "").slice(0, 9) : givenId;
    callers.set(id, conversation);
    conversation.unanswered.add(id);
    if (callers.size > MAX_UNANSWERED) callers.delete(callers.keys().next().value as string);
    return id;
  }

  const ownTool = (name: string) =>
    dynamicTool({
      // The context supplies the definition when it offers the tool, and checks the arguments.
      inputSchema: jsonSchema({ type: "object" }),
      async execute(input, { toolCallId, abortSignal }) {
        const caller = callers.get(toolCallId);
        callers.delete(toolCallId);
        return conversations.answer(caller, { id: toolCallId, name, input }, abortSignal);
      },
      toModelOutput: async ({ output }) =>
        toolOutput(showable(await loadEngine(), aiSdk, output as ToolResult)) as never,
    });

  async function send<Result>(params: CallParams, stream: boolean) {
    const { contextfold: own, ...providerOptions } = params.providerOptions ?? {};
    const body = stepOf(own ? { ...params, providerOptions } : params, names, ours, stream);
    const signal = params.abortSignal;
    const name = own?.conversation === undefined ? undefined : named(own.conversation as string);
    const conversation = await conversations.open(name, body, signal).catch(throwForSdk);
    const close = () => conversations.close(conversation, signal).catch(throwForSdk);
    try {
      const { response } = await conversation.context.send(body, { signal });
      const claimed = new Map<string, string>();
      const route = <Part extends StreamPart | Generated["content"][number]>(part: Part): Part => {
        const field = part.type === "tool-call" ? "toolCallId" : part.type.startsWith("tool-input") && "id";
        if (!field) return part;
        const { [field]: id, toolName } = part as unknown as Record<typeof field | "toolName", string>;
        if (ours.has(toolName) && !claimed.has(id)) claimed.set(id, claim(conversation, id));
        return claimed.has(id) ? { ...part, [field]: claimed.get(id) } : part;
      };
      return { close, route, result: response as Result };
    } catch (error) {
      await close().catch(() => {});
      throwForSdk(error);
    }
  }

  const model = wrapLanguageModel({
    model: models[0]?.model as GivenModel,
    middleware: {
      specificationVersion: "v3",
      async wrapGenerate({ params }) {
        const { close, route, result } = await send<Generated>(params, false);
        const content = result.content.map(route);
        await close();
        return { ...result, content };
      },
      async wrapStream({ params }) {
        const { close, route, result } = await send<Streamed>(params, true);
        return { ...result, stream: watched(result.stream, route, close) };
      },
    },
  });
  return {
    model: { ...model, supportedUrls: await sharedUrls(models.map((each) => each.model)) },
    tools: { ...given, ...Object.fromEntries([...ours].map((name) => [name, ownTool(name)])) } as Tools,
    ...namedConversations(conversations),
  };
}

/** Your tools as a catalog's `tools`, so that only those a request needs are sent. Give them to `contextfold` too. */
export function catalogTools(tools: ToolSet): Promise<ReturnType<typeof listed>[]> {
  const functions = Object.entries(tools).filter(([, tool]) => tool.type !== "provider");
  return Promise.all(
    functions.map(async ([name, { description, inputSchema }]) =>
      listed(name, typeof description === "string" ? description : "", await asSchema(inputSchema).jsonSchema),
    ),
  );
}

function describeModel(given: GivenModel) {
  // Wrapping brings a model of an older specification up to the installed one.
  const model = wrapLanguageModel({ model: given, middleware: [] });
  return { model, id: model.modelId, provider: model.provider.split(".")[0] };
}

/** The context decides which of the tools that it knows by name are sent. */
function stepOf(params: CallParams, names: string[], ours: Set<string>, stream: boolean): Step<GivenModel> {
  const active = new Map(params.tools?.map((tool) => [tool.name, tool]));
  const forced = params.toolChoice?.type === "tool" ? params.toolChoice.toolName : undefined;
  const tools = [...active.values()].filter(
    ({ name }) => !names.includes(name) || (name === forced && !ours.has(name)),
  );
  const via: Step<GivenModel>["via"] = async (model, { via, stream, ...fitted }, { signal }) => {
    // The SDK refuses a call to a tool that this step does not have.
    const offered = (fitted.tools as typeof tools).filter(({ name }) => active.has(name));
    const definitions = offered.map((tool) => (ours.has(tool.name) ? tool : active.get(tool.name)));
    const call = { ...fitted, tools: params.tools && definitions, abortSignal: signal } as CallParams;
    return (model as SdkModel)[stream ? "doStream" : "doGenerate"](call);
  };
  return { ...params, tools, stream, via };
}

/** The SDK's users catch its own errors. One that it would retry stays wrapped, as the context has done that. */
function throwForSdk(error: unknown): never {
  if (!(error instanceof ContextfoldError)) throw error;
  const isSdks = error.code === "model_failed" && isFields(error.cause) && error.cause.isRetryable === false;
  throw isSdks || error.code === "aborted" ? error.cause : error;
}

/** The SDK downloads a file unless the model can fetch it, and any of these may serve the request. */
async function sharedUrls(models: GivenModel[]): Promise<Record<string, RegExp[]>> {
  const [first = {}, ...others] = await Promise.all(models.map((model) => model.supportedUrls));
  const isShared = (type: string) => (pattern: RegExp) =>
    others.every((urls) => urls[type]?.some(({ source }) => source === pattern.source));
  return Object.fromEntries(Object.entries(first).map(([type, patterns]) => [type, patterns.filter(isShared(type))]));
}
