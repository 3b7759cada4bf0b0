// The whole tool loop, with overflow recovery and a fallback model.
import { type CallbackOptions, createContext } from "contextfold";
import OpenAI from "openai";
import { description, readLog, schema, task } from "./log.ts";

const client = new OpenAI({ maxRetries: 0 });
const call = (request: OpenAI.Responses.ResponseCreateParamsNonStreaming, { signal }: CallbackOptions) =>
  client.responses.create(request, { signal });
const context = await createContext({
  format: "openai-responses",
  models: [
    { id: "gpt-5", call },
    { id: "gpt-4o", call },
  ],
});

const { response } = await context.run(
  { input: task, tools: [{ type: "function", name: "read_log", description, parameters: schema, strict: false }] },
  { execute: ({ input }) => readLog(input) },
);
console.log(response.output_text);
