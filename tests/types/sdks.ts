// Checked by tsc and never run: what `prepare`, `send` and `run` return goes into each SDK without a cast.
import type Anthropic from "@anthropic-ai/sdk";
import type { Content, GenerateContentParameters, GoogleGenAI } from "@google/genai";
import { generateText, type LanguageModel, streamText, ToolLoopAgent, tool } from "ai";
import { createContext } from "contextfold";
import { contextfold } from "contextfold/ai-sdk";
import { indexedDBStore } from "contextfold/stores/indexeddb";
import type OpenAI from "openai";
import { z } from "zod";

declare const anthropic: Anthropic;
declare const openai: OpenAI;
declare const google: GoogleGenAI;
declare const model: Exclude<LanguageModel, string>;
/** Refuses `any`, which would satisfy every type. */
declare function is<Expected>(): <Given extends Expected>(value: 0 extends 1 & Given ? never : Given) => void;

const untyped = await createContext({ format: "openai-chat", models: [{ id: "m" }], store: indexedDBStore() });

// A body written in place keeps its literal types, and so picks the SDK's right overload.
const chat = await untyped.prepare({
  model: "m",
  messages: [{ role: "user", content: [{ type: "text", text: "Hi" }] }],
});
is<OpenAI.ChatCompletion>()(await openai.chat.completions.create(chat.request));
const streamed = await untyped.prepare({ model: "m", input: [{ role: "user", content: "Hi" }], stream: true });
is<AsyncIterable<OpenAI.Responses.ResponseStreamEvent>>()(await openai.responses.create(streamed.request));

declare const typed: Anthropic.MessageCreateParamsNonStreaming;
is<Anthropic.MessageCreateParamsNonStreaming>()((await untyped.prepare(typed)).request);

const tools = { add: tool({ inputSchema: z.object({ to: z.number() }), execute: ({ to }) => to + 1 }) };
await generateText((await untyped.prepare({ model, tools, messages: [{ role: "user", content: "Hi" }] })).request);

// The response's type follows from `call`, with no annotation.
const claude = await createContext({
  format: "anthropic",
  models: [{ id: "m", call: (request, { signal }) => anthropic.messages.create(request, { signal }) }],
});
is<Anthropic.Message>()((await claude.send(typed)).response);
is<Anthropic.MessageParam[]>()((await claude.run(typed)).messages);

// An annotated `call` checks the body too.
const gemini = await createContext({
  format: "gemini",
  models: [{ id: "m", call: (request: GenerateContentParameters) => google.models.generateContent(request) }],
});
declare const contents: Content[];
is<Content[]>()((await gemini.run({ model: "m", contents })).messages);
is<string | undefined>()((await gemini.send({ model: "m", contents: "Hi" })).response.text);
// @ts-expect-error: Gemini has no such field.
await gemini.send({ model: "m", messages: [] });

// The adapter keeps the types of your tools.
const folded = await contextfold({ models: [{ model, contextWindow: 8000 }], tools });
const result = await generateText({ model: folded.model, tools: folded.tools, prompt: "Hi" });
is<number | undefined>()(result.staticToolResults[0]?.output);
streamText({ model: folded.model, tools: folded.tools, prompt: "Hi" });
new ToolLoopAgent({ model: folded.model, tools: folded.tools });
