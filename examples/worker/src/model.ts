import type { CallbackOptions } from "contextfold";
import OpenAI from "openai";
import type { Env } from "./env.ts";
import { scriptedFetch } from "./scripted-model.ts";

export type Message = OpenAI.ChatCompletionMessageParam;
type Call = OpenAI.ChatCompletionMessageFunctionToolCall;
/** DeepSeek wants its `reasoning_content` back. */
type Reply = { role: "assistant"; content: string; reasoning_content?: string; tool_calls?: Call[] };
type Delta = OpenAI.ChatCompletionChunk.Choice.Delta & { reasoning_content?: string };

/** A scripted model needs a small window, for compaction to show within a few turns. */
const SCRIPTED = { MODELS: "scripted", CONTEXT_WINDOW: "8000" };

export function modelsOf(env: Env) {
  const { MODEL_BASE_URL: baseURL, MODEL_API_KEY: apiKey = "none" } = env;
  const { MODELS = "", CONTEXT_WINDOW } = baseURL ? env : { ...SCRIPTED, ...env };
  const client = new OpenAI({ apiKey, maxRetries: 0, ...(baseURL ? { baseURL } : { fetch: scriptedFetch }) });
  // A summary is asked for without `stream`. The context sets `model`.
  const call = (request: Omit<OpenAI.ChatCompletionCreateParams, "model">, { signal }: CallbackOptions) => {
    const usage = request.stream ? { stream_options: { include_usage: true } } : {};
    return client.chat.completions.create({ model: "", ...request, ...usage }, { signal });
  };
  const contextWindow = CONTEXT_WINDOW ? Number(CONTEXT_WINDOW) : undefined;
  return MODELS.split(",").map((id) => ({ id: id.trim(), contextWindow, call }));
}

/** Puts a streamed reply together, passing on its text as it comes. */
export async function readReply(
  response: AsyncIterable<OpenAI.ChatCompletionChunk> | OpenAI.ChatCompletion,
  onText: (text: string) => void,
): Promise<Reply> {
  if (!(Symbol.asyncIterator in response)) throw new Error("expected a stream");
  const reply: Reply = { role: "assistant", content: "" };
  let isFinished = false;
  for await (const { choices } of response) {
    const { content, reasoning_content: thought, tool_calls: pieces }: Delta = choices[0]?.delta ?? {};
    isFinished ||= Boolean(choices[0]?.finish_reason);
    if (content) onText(content);
    reply.content += content ?? "";
    if (thought) reply.reasoning_content = (reply.reasoning_content ?? "") + thought;
    for (const { index, id, function: piece, ...rest } of pieces ?? []) {
      reply.tool_calls ??= [];
      const call = reply.tool_calls[index] ?? {
        ...rest,
        id: id ?? "",
        type: "function",
        function: { name: piece?.name ?? "", arguments: "" },
      };
      call.function.arguments += piece?.arguments ?? "";
      reply.tool_calls[index ?? reply.tool_calls.length] = call;
    }
  }
  // Half a reply must not enter the history.
  if (!isFinished) throw new Error("the model's stream ended early");
  return reply;
}
