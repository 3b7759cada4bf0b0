import { fakeModel } from "@langchain/core/testing";
import { contextfold } from "contextfold/langchain";
import { AIMessage, createAgent } from "langchain";

export default async function () {
  const model = Object.assign(fakeModel(), { model: "scripted" }).respond(new AIMessage("scripted"));
  const agent = createAgent({ model, middleware: [await contextfold({ models: [model] })] });
  const { messages } = await agent.invoke({ messages: [{ role: "user", content: "Hello" }] });
  return messages.at(-1).text;
}
