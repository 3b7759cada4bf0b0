import { generateText } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { contextfold } from "contextfold/ai-sdk";

export default async function () {
  const doGenerate = {
    content: [{ type: "text", text: "scripted" }],
    finishReason: { unified: "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
  const { model, tools } = await contextfold({ models: [new MockLanguageModelV4({ doGenerate })] });
  return (await generateText({ model, tools, prompt: "Hello" })).text;
}
