// Each library, driven as its documentation suggests, behind one interface.
import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
  trimMessages,
} from "@langchain/core/messages";
import { type ModelMessage, pruneMessages } from "ai";
import { type CompactionSettings, createContext } from "contextfold";
import { summarizationMiddleware } from "langchain";
import { type Message, toNeutral } from "./messages.ts";

export interface Terms {
  window: number;
  /** Every library acts above this many tokens. */
  threshold: number;
  size(messages: Message[]): number;
  /** The scripted summariser. */
  summarize(request: Message[]): string;
}

export interface Strategy {
  /** Takes the messages added since the last request, and returns the next one. */
  next(added: Message[]): Promise<Message[]>;
  /** The texts that can be read back. */
  recoverable?(): Promise<string[]>;
}

const contextfold =
  (compaction: CompactionSettings) =>
  async ({ window, summarize }: Terms): Promise<Strategy> => {
    const context = await createContext({
      format: "openai-chat",
      models: [{ id: "gpt-4o", contextWindow: window }],
      compaction,
      estimator: "exact",
      summarize: ({ messages }) => summarize(toNeutral(messages)),
    });
    const messages: { role: string; content: unknown }[] = [];
    return {
      async next(added) {
        for (const { role, text, calls, answers } of added) {
          const tool_calls = calls?.map(({ id, name, input }) => ({
            id,
            type: "function",
            function: { name, arguments: input },
          }));
          messages.push({ role, content: text, ...{ tool_calls, tool_call_id: answers } });
        }
        return toNeutral((await context.prepare({ messages })).request.messages);
      },
      recoverable: () => Promise.all(context.archived().map(({ id }) => context.restore(id))),
    };
  };

export function toLangChain({ role, text, calls = [], answers = "" }: Message): BaseMessage {
  if (role === "tool") return new ToolMessage({ content: text, tool_call_id: answers });
  if (role !== "assistant") return role === "system" ? new SystemMessage(text) : new HumanMessage(text);
  return new AIMessage({
    content: text,
    tool_calls: calls.map(({ id, name, input }) => ({ id, name, args: JSON.parse(input) })),
  });
}

const readings = new WeakMap<BaseMessage, Message>();

function fromLangChain(message: BaseMessage): Message {
  const roles = { system: "system", ai: "assistant", tool: "tool" } as const;
  const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
  const reading = readings.get(message) ?? {
    role: roles[message.type as keyof typeof roles] ?? "user",
    text: message.text,
    ...(calls.length > 0 && {
      calls: calls.map(({ id = "", name, args }) => ({ id, name, input: JSON.stringify(args) })),
    }),
    ...(ToolMessage.isInstance(message) && { answers: message.tool_call_id }),
  };
  readings.set(message, reading);
  return reading;
}

const langChainSummary =
  (keep: (terms: Terms) => { tokens: number } | undefined) =>
  async (terms: Terms): Promise<Strategy> => {
    const invoke = async (prompt: string) => new AIMessage(terms.summarize([{ role: "user", text: prompt }]));
    const { beforeModel } = summarizationMiddleware({
      model: { invoke } as never,
      trigger: { tokens: terms.threshold },
      keep: keep(terms),
      tokenCounter: (messages: BaseMessage[]) => terms.size(messages.map(fromLangChain)),
    });
    const hook = beforeModel as unknown as (
      state: object,
      runtime: object,
    ) => Promise<{ messages: BaseMessage[] } | undefined>;
    // An agent keeps its system prompt apart from the messages in its state.
    const system: Message[] = [];
    let messages: BaseMessage[] = [];
    return {
      async next(added) {
        for (const message of added) {
          if (message.role === "system") system.push(message);
          else messages.push(toLangChain(message));
        }
        messages = (await hook({ messages }, { context: {} }))?.messages.slice(1) ?? messages;
        return [...system, ...messages.map(fromLangChain)];
      },
    };
  };

const langChainTrim =
  (startOn: ("human" | "ai")[]) =>
  async ({ threshold, size }: Terms): Promise<Strategy> => {
    let messages: BaseMessage[] = [];
    const tokenCounter = (some: BaseMessage[]): number => size(some.map(fromLangChain));
    return {
      async next(added) {
        messages.push(...added.map(toLangChain));
        const kept = await trimMessages(messages, {
          maxTokens: threshold,
          strategy: "last",
          includeSystem: true,
          startOn,
          tokenCounter,
        });
        // What has left a sliding window never returns, so the run need not count it again.
        messages = kept.filter(Boolean);
        return messages.map(fromLangChain);
      },
    };
  };

export function toAiSdk({ role, text, calls = [], answers = "" }: Message): ModelMessage {
  if (role === "tool")
    return {
      role,
      content: [{ type: "tool-result", toolCallId: answers, toolName: "tool", output: { type: "text", value: text } }],
    };
  if (role !== "assistant") return { role, content: text };
  const parts = calls.map(({ id, name, input }) => ({
    type: "tool-call" as const,
    toolCallId: id,
    toolName: name,
    input,
  }));
  return { role, content: [...(text ? [{ type: "text" as const, text }] : []), ...parts] };
}

function fromAiSdk({ role, content }: ModelMessage): Message {
  const message: Message = { role, text: typeof content === "string" ? content : "" };
  for (const part of typeof content === "string" ? [] : content) {
    if (part.type === "text") message.text = part.text;
    if (part.type === "tool-call")
      message.calls = [
        ...(message.calls ?? []),
        { id: part.toolCallId, name: part.toolName, input: String(part.input) },
      ];
    if (part.type === "tool-result" && part.output.type === "text")
      Object.assign(message, { text: part.output.value, answers: part.toolCallId });
  }
  return message;
}

async function aiSdkPrune({ threshold, size }: Terms): Promise<Strategy> {
  let messages: ModelMessage[] = [];
  return {
    async next(added) {
      messages.push(...added.map(toAiSdk));
      if (size(messages.map(fromAiSdk)) > threshold)
        messages = pruneMessages({ messages, toolCalls: "before-last-3-messages" });
      return messages.map(fromAiSdk);
    },
  };
}

export const strategies: Record<string, (terms: Terms) => Promise<Strategy>> = {
  "contextfold, summary first": contextfold({}),
  "contextfold, stubs first": contextfold({ tiers: ["stubs", "images", "summary"] }),
  "LangChain summarisation, keeping 20 messages (its default)": langChainSummary(() => undefined),
  "LangChain summarisation, keeping a quarter of the threshold": langChainSummary(({ threshold }) => ({
    tokens: threshold / 4,
  })),
  "LangChain `trimMessages`, starting on a user message": langChainTrim(["human"]),
  "LangChain `trimMessages`, starting on any turn": langChainTrim(["human", "ai"]),
  "AI SDK `pruneMessages`": aiSdkPrune,
};
