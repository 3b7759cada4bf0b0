import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type SystemMessage, ToolMessage } from "@langchain/core/messages";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { convertToOpenAITool, isLangChainTool } from "@langchain/core/utils/function_calling";
import {
  type AgentMiddleware,
  createMiddleware,
  type ModelRequest,
  type ToolRuntime,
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
import { type Conversation, Conversations } from "./conversations.js";
import { fromPlain, type PlainMessage, toPlain } from "./langchain-messages.js";
import { describeModel, idOf, withOutputLimit } from "./langchain-models.js";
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
  /** By the reply that made a call, since call ids repeat across conversations. */
  const callers = new WeakMap<object, Conversation>();

  // Registered as tools, because any `wrapToolCall` makes the errors of the user's own tools fatal.
  const ours = names.map((name) =>
    tool(
      async (input, { toolCallId: id, state, configurable, signal }: ToolRuntime<{ messages: object[] }>) => {
        const caller = threadOf(configurable) ?? callers.get(state.messages.findLast(AIMessage.isInstance) ?? {});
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
      const conversation = await conversations.open(threadOf(configurable), body);
      try {
        const { reply } = (await conversation.context.send(body, { signal })).response as { reply: AIMessage };
        callers.set(reply, conversation);
        for (const { id, name } of reply.tool_calls ?? [])
          if (names.includes(name) && !theirs.some((each) => each.name === name)) conversation.unanswered.add(id);
        return reply;
      } catch (error) {
        // The agent acts on what it threw itself, such as an interrupt.
        throw error instanceof ContextfoldError && ["model_failed", "aborted"].includes(error.code)
          ? (error.cause ?? error)
          : error;
      } finally {
        await conversations.close(conversation);
      }
    },
  });
  return Object.assign(middleware, { context: conversations.context, forget: conversations.forget });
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
    const model = await withOutputLimit(chosen, fitted.maxOutputTokens as number | undefined);
    const messages = (fitted.messages as PlainMessage[]).map(fromPlain);
    const tools = (fitted.tools as OwnTool[]).flatMap((each): ModelRequest["tools"] => {
      const { name, description, inputSchema: parameters } = each;
      if (!names.includes(name)) return described.filter(({ plain }) => plain === each).map(({ given }) => given);
      // Earlier middleware may have withdrawn it. A bare definition also suits a name that is registered twice.
      const isActive = request.tools.some((active) => active.name === name);
      return isActive ? [{ type: "function", function: { name, description, parameters } }] : [];
    });
    // A summary is no step of the agent, and must not show in its stream.
    const summarize = () =>
      (tools.length > 0 && model.bindTools ? model.bindTools(tools) : model).invoke(messages, {
        signal,
        tags: ["nostream"],
      });
    const systemMessage = (system.length > 0 ? messages[0] : request.systemMessage) as SystemMessage;
    return responseOf(
      await (fitted.stream
        ? handler({ ...request, model, tools, systemMessage, messages: messages.slice(system.length) })
        : summarize()),
    );
  };
  return {
    model: id,
    messages: [...system, ...request.messages].map(toPlain),
    // The context decides which of the tools that it knows by name are sent.
    tools: described.map(({ plain }) => plain).filter(({ name }) => !names.includes(String(name))),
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

const threadOf = (configurable: Fields | undefined): string | undefined => configurable?.thread_id?.toString();

function contentOf({ text, media = [] }: ToolResult): ToolMessage["content"] {
  const blocks = media.map(({ mediaType, data }) =>
    mediaType.startsWith("image/")
      ? { type: "image_url", image_url: { url: dataUrl(mediaType, data) } }
      : { type: "file", mimeType: mediaType, data },
  );
  return blocks.length > 0 ? [{ type: "text", text }, ...blocks] : text;
}
