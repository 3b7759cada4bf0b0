// Generated inputs of any size, made of a real program's source text.
import { code, messages } from "../harness/texts.ts";

export interface Message {
  role: "user" | "assistant";
  content: { type: string; [field: string]: unknown }[];
}

/** An Anthropic history of tool calls, with about 100 tokens a message. */
export function history(length: number): Message[] {
  const source = code();
  const result = (step: number): string => `${step}\n${source.slice((step * 811) % 990_000).slice(0, 640)}`;
  const steps = Array.from({ length: length / 2 }, (_, step): Message[] => [
    {
      role: "assistant",
      content: [
        { type: "tool_use", id: `call_${step}`, name: "read", input: { path: `src/part${step % 90}.ts`, line: step } },
      ],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: `call_${step}`, content: result(step) }] },
  ]);
  return [{ role: "user", content: [{ type: "text", text: "Review the compiler." }] }, ...steps.flat()];
}

export function tools(length: number) {
  const lines = messages("de").split("\n");
  const line = (index: number): string => lines[index % lines.length] ?? "";
  return Array.from({ length }, (_, index) => ({
    name: `tool_${index}`,
    description: line(index),
    inputSchema: {
      type: "object",
      properties: { id: { type: "string", description: line(index * 7) }, limit: { type: "integer" } },
    },
  }));
}

export type Tool = ReturnType<typeof tools>[number];
