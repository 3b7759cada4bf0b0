import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { generateText, type ModelMessage } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { contextfold as forAiSdk } from "contextfold/ai-sdk";
import { contextfold as forLangChain } from "contextfold/langchain";
import { AIMessage, createAgent, summarizationMiddleware } from "langchain";
import { toNeutral } from "../outcomes/messages.ts";
import { toAiSdk, toLangChain } from "../outcomes/strategies.ts";
import type { Message } from "./inputs.ts";
import { time } from "./stopwatch.ts";

class ScriptedChatModel extends BaseChatModel {
  model = "gpt-4.1";
  _llmType(): string {
    return "scripted";
  }
  _generate = async () => ({ generations: [{ text: "Done.", message: new AIMessage("Done.") }] });
  override bindTools = () => this;
}

/** Each framework with and without its adapter. The models are scripted, and nothing is compacted. */
export async function adapters(history: Message[]) {
  const neutral = toNeutral(history);
  const roomy = { compaction: { cap: 1e8 }, summarize: false } as const;

  const usage = { inputTokens: {}, outputTokens: {} };
  const result = { content: [{ type: "text", text: "Done." }], finishReason: { unified: "stop" }, usage, warnings: [] };
  const plain = new MockLanguageModelV4({ modelId: "gpt-4.1" });
  plain.doGenerate = async () => result as never;
  const { model } = await forAiSdk({ ...roomy, models: [{ model: plain, contextWindow: 1e8 }] });
  const messages: ModelMessage[] = neutral.map(toAiSdk);

  const chat = new ScriptedChatModel({});
  const middleware = await forLangChain({ ...roomy, models: [{ model: chat, contextWindow: 1e8 }] });
  const [bare, folded] = [createAgent({ model: chat }), createAgent({ model: chat, middleware: [middleware] })];
  const peer = createAgent({
    model: chat,
    middleware: [summarizationMiddleware({ model: chat, trigger: { tokens: 1e8 } })],
  });
  const input = { messages: neutral.map(toLangChain) };
  return {
    "`generateText` alone": await time(() => generateText({ model: plain, messages })),
    "`generateText` with the adapter": await time(() => generateText({ model, messages })),
    "`createAgent` alone": await time(() => bare.invoke(input)),
    "`createAgent` with `summarizationMiddleware`": await time(() => peer.invoke(input)),
    "`createAgent` with our middleware": await time(() => folded.invoke(input)),
  };
}
