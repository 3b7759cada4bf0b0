// A LangChain agent, with a fallback to another vendor.
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { contextfold } from "contextfold/langchain";
import { createAgent, tool } from "langchain";
import { z } from "zod";
import { description, readLog, task } from "./log.ts";

const model = new ChatAnthropic({ model: "claude-sonnet-4-5", maxRetries: 0 });
const agent = createAgent({
  model,
  tools: [tool(readLog, { name: "read_log", description, schema: z.object({ page: z.number() }) })],
  middleware: [await contextfold({ models: [model, new ChatOpenAI({ model: "gpt-4o", maxRetries: 0 })] })],
});

const { messages } = await agent.invoke({ messages: [{ role: "user", content: task }] }, { recursionLimit: 400 });
console.log(messages.at(-1)?.text);
