// The AI SDK, with a fallback to another vendor.
import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { generateText, stepCountIs, tool } from "ai";
import { contextfold } from "contextfold/ai-sdk";
import { z } from "zod";
import { description, readLog, task } from "./log.ts";

const { model, tools } = await contextfold({
  models: [anthropic("claude-sonnet-4-5"), openai.chat("gpt-4o")],
  tools: { read_log: tool({ description, inputSchema: z.object({ page: z.number() }), execute: readLog }) },
});

const { text } = await generateText({ model, tools, prompt: task, stopWhen: stepCountIs(200) });
console.log(text);
