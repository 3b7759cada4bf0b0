import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, type SystemMessage, ToolMessage } from "@langchain/core/messages";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { convertToOpenAITool, isLangChainTool } from "@langchain/core/utils/function_calling";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import {
  type AgentMiddleware,
  createMiddleware,
  type ModelRequest,
  ProviderStrategy,
  type ToolRuntime,
  ToolStrategy,
  tool,
  type WrapModelCallHandler,
} from "langchain";
import { showable } from "../context/attachments.js";
import { ContextfoldError } from "../error.js";
import { aiSdk } from "../formats/ai-sdk.js";
import type { ToolResult } from "../formats/format.js";
import { dataUrl, type Fields, isFields } from "../formats/shape.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import { loadEngine } from "../wasm/engine.js";
import { Conversations } from "./conversations.js";
import { fromPlain, type PlainMessage, toPlain } from "./langchain-messages.js";
import { describeModel, idOf, limitOf, withOutputLimit } from "./langchain-models.js";
import { untilOutput, whole } from "./langchain-stream.js";
import { Callers, nameOf } from "./langchain-threads.js";
import { namedConversations } from "./named.js";
import { type AdapterOptions, listed, type NamedConversations, readModels, type Step } from "./options.js";

export type LangChainOptions = AdapterOptions<BaseChatModel>;

/**
 * Middleware for `createAgent` that keeps it inside the window. Put it last, so that it sees the
 * final request. A conversation is named by its `thread_id`.
 */
export async function contextfold({
  models: entries,
  ...options
}: LangChainOptions): Promise<AgentMiddleware & NamedConversations> {
  const models = readModels<BaseChatModel>(entries, (value) => isFields(value) && "bindTools" in value, describeModel);
  const conversations = new Conversations(options, models);
  const names = await conversations.toolNames();
  const callers = new Callers(conversations.pool);

  // Registered as tools, because any `wrapToolCall` makes the errors of the user's own tools fatal.
  const ours = names.map((name) =>
    tool(
      async (input, { toolCallId: id, state, configurable, signal }: ToolRuntime<{ messages: BaseMessage[] }>) => {
        const caller = nameOf(configurable, state.messages) ?? callers.find(state.messages, id);
        const result = await conversations.answer(caller, { id, name, input }, signal);
        const status = result.isError ? "error" : "success";
        const content = contentOf(showable(await loadEngine(), aiSdk, result));
        return new ToolMessage({ name, tool_call_id: id, status, content });
      },
      { name, description: "Defined by contextfold in each request.", schema: { type: "object" } },
    ),
  );

  const middleware = createMiddleware({
    name: "contextfold",
    tools: ours,
    async wrapModelCall(request, handler) {
      const { configurable, signal } = request.runtime;
      const theirs = request.tools.filter((each) => !ours.includes(each as never));
      const id = models.find(({ model }) => model === request.model)?.id ?? idOf(request.model);
      // A model that is not listed is reached through the first entry.
      const entry = models.find((each) => each.id === id) ?? models[0];
      const body = stepOf(request, handler, { id, entry: entry?.model, theirs, names });
      const { messages } = request.state;
      const conversation = await conversations.open(nameOf(configurable, messages), body, signal).catch(throwForAgent);
      const close = () => conversations.close(conversation, signal).catch(throwForAgent);
      try {
        const { response } = await conversation.context.send(body, { signal });
        const { reply } = (await whole(response)) as { reply: AIMessage };
        callers.add(conversation, messages, reply);
        for (const { id, name } of reply.tool_calls ?? [])
          if (names.includes(name) && !theirs.some((each) => each.name === name)) conversation.unanswered.add(id);
        return reply;
      } catch (error) {
        throwForAgent(error);
      } finally {
        await close();
      }
    },
  });
  return Object.assign(middleware, namedConversations(conversations));
}

/** The agent acts on what it threw itself, such as an interrupt. */
function throwForAgent(error: unknown): never {
  const isWrapped = error instanceof ContextfoldError && ["model_failed", "aborted"].includes(error.code);
  throw isWrapped ? (error.cause ?? error) : error;
}

/** Your tools as a catalog's `tools`, so that only those a request needs are sent. Give them to the agent too. */
export function catalogTools(tools: readonly StructuredToolInterface[]): ReturnType<typeof listed>[] {
  return tools.map(definitionOf).map(({ name, description, inputSchema }) => listed(name, description, inputSchema));
}

interface Sight {
  /** The id of the request's model, and the listed model that stands for it. */
  id: string;
  entry: BaseChatModel | undefined;
  /** The request's tools without ours, and the names of the tools that the context knows. */
  theirs: ModelRequest["tools"];
  names: string[];
}

function stepOf(
  request: ModelRequest,
  handler: WrapModelCallHandler,
  { id, entry, theirs, names }: Sight,
): Step<BaseChatModel> {
  const system = request.systemMessage.text ? [request.systemMessage] : [];
  const described = theirs.map((given) => ({
    given,
    plain: (isLangChainTool(given) ? definitionOf(given) : given) as Fields,
  }));

  const via: Step<BaseChatModel>["via"] = async (listedModel, fitted, { signal }) => {
    const chosen = fitted.model === id && listedModel === entry ? (request.model as BaseChatModel) : listedModel;
    const limit = fitted.maxOutputTokens as number | undefined;
    // The context has not seen the model's own setting, and only a summary may pass that.
    const isLowEnough = fitted.stream && Number(limit) >= Number(limitOf(chosen));
    const model = await withOutputLimit(chosen, isLowEnough ? undefined : limit);
    const messages = (fitted.messages as PlainMessage[]).map(fromPlain);
    const tools = (fitted.tools as OwnTool[]).flatMap((each): ModelRequest["tools"] => {
      const { name, description, inputSchema: parameters } = each;
      if (!names.includes(name)) return described.filter(({ plain }) => plain === each).map(({ given }) => given);
      // Earlier middleware may have withdrawn it. A bare definition also suits a name that is registered twice.
      const isActive = request.tools.some((active) => active.name === name);
      return isActive ? [{ type: "function", function: { name, description, parameters } }] : [];
    });
    if (!fitted.stream) {
      // A summary is no step of the agent, and must not show in its stream.
      const bound = tools.length > 0 && model.bindTools ? model.bindTools(tools) : model;
      return responseOf(await bound.invoke(messages, { signal, tags: ["nostream"] }));
    }
    const systemMessage = (system.length > 0 ? messages[0] : request.systemMessage) as SystemMessage;
    const step = { ...request, tools, systemMessage, messages: messages.slice(system.length) };
    return untilOutput(model, signal, async (model) => responseOf(await handler({ ...step, model })));
  };
  return {
    model: id,
    messages: [...system, ...request.messages].map(toPlain),
    // The context decides which of the tools that it knows by name are sent.
    tools: described.map(({ plain }) => plain).filter(({ name }) => !names.includes(String(name))),
    responseFormat: request.responseFormat && { schema: [request.responseFormat].flat().map(schemaOf) },
    stream: true,
    via,
  };
}

/** What a context reads of a reply. With a response format, the agent wraps its reply. */
function responseOf(reply: unknown): Fields {
  const message = [reply, (reply as { messages?: unknown[] }).messages?.[0]].find(AIMessage.isInstance);
  const about: Fields = { ...message?.additional_kwargs, ...message?.response_metadata };
  return {
    reply,
    content: message && toPlain(message).content,
    finishReason:
      about.finish_reason ??
      about.stop_reason ??
      about.finishReason ??
      about.stopReason ??
      about.done_reason ??
      about.status,
    usage_metadata: message?.usage_metadata,
    response_metadata: message?.response_metadata,
  };
}

const definitions = new WeakMap<object, OwnTool>();

function definitionOf(given: Parameters<typeof convertToOpenAITool>[0]): OwnTool {
  const known = definitions.get(given);
  if (known) return known;
  const { name, description = "", parameters } = convertToOpenAITool(given).function;
  const definition = { name, description, inputSchema: parameters } as OwnTool;
  definitions.set(given, definition);
  return definition;
}

/** The agent adds a response format to the request after all middleware, as a schema or as tools. */
const schemaOf = (format: unknown): unknown =>
  format instanceof ToolStrategy || format instanceof ProviderStrategy ? format.schema : toJsonSchema(format as never);

function contentOf({ text, media = [] }: ToolResult): ToolMessage["content"] {
  const blocks = media.map(({ mediaType, data }) =>
    mediaType.startsWith("image/")
      ? { type: "image_url", image_url: { url: dataUrl(mediaType, data) } }
      : { type: "file", mimeType: mediaType, data },
  );
  return blocks.length > 0 ? [{ type: "text", text }, ...blocks] : text;
}
