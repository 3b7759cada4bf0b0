// The agent streams a reply through callbacks, out of a context's sight. This shows it to the context as a stream.
import type { BaseCallbackHandler, CallbackHandlerMethods } from "@langchain/core/callbacks/base";
import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessageChunk } from "@langchain/core/messages";
import { RunnableBinding, type RunnableConfig } from "@langchain/core/runnables";
import { isBaseTracer } from "@langchain/core/tracers/base";
import { type Fields, isFields, valueAt } from "../formats/shape.js";

/**
 * Makes a call that `signal` stops. It resolves to the response or, once output has reached the
 * caller, to a stream that ends with it. A context neither retries nor times out a stream that has begun.
 */
export async function untilOutput(
  model: BaseChatModel,
  signal: AbortSignal,
  call: (model: BaseChatModel) => Promise<Fields>,
): Promise<Fields | AsyncIterable<Fields>> {
  let begin: (nothing?: undefined) => void;
  const begun = new Promise<undefined>((resolve) => {
    begin = resolve;
  });
  const configure = ({ callbacks }: RunnableConfig): RunnableConfig => {
    const watcher = watcherOf([callbacks, model.callbacks].flatMap(handlersOf), () => begin());
    return { signal, ...(watcher && { callbacks: [watcher] }) };
  };
  const response = call(configured(model, configure));
  async function* stream() {
    yield { type: "output" };
    yield await response;
  }
  return (await Promise.race([begun, response])) ?? stream();
}

/** The response of `untilOutput`, when it is whole. */
export async function whole(response: unknown): Promise<unknown> {
  let last = response;
  if (Symbol.asyncIterator in Object(response))
    for await (const event of response as AsyncIterable<unknown>) last = event;
  return last;
}

/** The agent binds tools to the model, and calls the result with a config of its own. */
function configured(model: BaseChatModel, factory: (config: RunnableConfig) => RunnableConfig): BaseChatModel {
  const bindTools: BaseChatModel["bindTools"] = (...given) =>
    new RunnableBinding({ bound: model.bindTools?.(...given) ?? model, config: {}, configFactories: [factory] });
  const overrides = RunnableBinding.isRunnableBinding(model)
    ? { configFactories: [...(model.configFactories ?? []), factory] }
    : { bindTools };
  return Object.assign(Object.create(model), overrides);
}

type Handler = BaseCallbackHandler & { lc_prefer_streaming?: boolean; lc_prefer_chat_model_stream_events?: boolean };

const handlersOf = (callbacks: Callbacks | undefined): Handler[] =>
  ((Array.isArray(callbacks) ? callbacks : callbacks?.handlers) ?? []) as Handler[];

/** Notices the first output that one of `handlers` gets. With none that reads output, a call can be retried to its end. */
function watcherOf(handlers: Handler[], begin: () => void): CallbackHandlerMethods | undefined {
  const isStreamed = handlers.some((each) => each.lc_prefer_streaming || each.lc_prefer_chat_model_stream_events);
  if (!isStreamed && !handlers.some((each) => each.handleLLMNewToken && !isBaseTracer(each))) return undefined;
  const methods: CallbackHandlerMethods = {
    handleLLMNewToken(token, _index, _run, _parent, _tags, fields) {
      const { content, tool_call_chunks, additional_kwargs } = (valueAt(fields?.chunk, "message") ??
        {}) as AIMessageChunk;
      if (saysAnything([token, content, tool_call_chunks, additional_kwargs?.reasoning_content])) begin();
    },
    handleChatModelStreamEvent(event) {
      if (event.event.startsWith("content-block") && saysAnything(event)) begin();
    },
    // A model that does not stream has its whole reply put in the agent's stream.
    handleLLMEnd: () => isStreamed && begin(),
  };
  return Object.assign(methods, { awaitHandlers: true });
}

/** Fields that an empty block has too. */
const FRAMING = ["event", "type", "id"];

const saysAnything = (value: unknown): boolean =>
  Array.isArray(value) || isFields(value)
    ? Object.entries(value).some(([field, inner]) => !FRAMING.includes(field) && saysAnything(inner))
    : typeof value === "string" && value !== "";
