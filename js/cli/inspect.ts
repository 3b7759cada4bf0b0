import type { Breakdown } from "../generated/types/Breakdown.js";
import type { Recording } from "../replay/recording.js";
import { inspect } from "../replay/replay.js";
import type { Arguments } from "./arguments.js";
import { number, table, windowOf } from "./table.js";

const LABELS: Record<keyof Breakdown, string> = {
  system: "System prompt",
  tools: "Tool definitions",
  user: "User",
  assistant: "Assistant",
  reasoning: "Reasoning",
  toolCalls: "Tool calls",
  toolResults: "Tool results",
  media: "Images and documents",
  notes: "Notes",
};
const BAR_WIDTH = 30;
const LISTED_TOOLS = 12;

export async function inspectCommand(recording: Recording, { json, options }: Arguments): Promise<number> {
  const explanation = await inspect(recording, options);
  if (json) {
    console.log(JSON.stringify({ format: recording.format, ...explanation }, null, 2));
    return 0;
  }
  const { tokens, threshold, breakdown, byTool } = explanation;
  const share = (part: number): string =>
    `${((100 * part) / tokens).toFixed(1).padStart(5)}% ${"█".repeat(Math.round((BAR_WIDTH * part) / tokens))}`;
  const kinds = Object.entries(LABELS).map(([kind, label]) => ({ label, part: breakdown[kind as keyof Breakdown] }));
  const tools = byTool.toSorted((a, b) => b.tokens - a.tokens).slice(0, LISTED_TOOLS);
  const sections = [
    `${number(tokens)} tokens, ${recording.format} format\nWindow ${windowOf(explanation)}, compacts above ${number(threshold)}`,
    table([
      ["Kind", "Tokens", " Share"],
      ...kinds.filter(({ part }) => part > 0).map(({ label, part }) => [label, part, share(part)]),
    ]),
    tools.length > 0 &&
      table([
        ["Tool", "Calls", "Tokens", " Share"],
        ...tools.map((tool) => [tool.name, tool.calls, tool.tokens, share(tool.tokens)]),
      ]),
  ];
  console.log(sections.filter(Boolean).join("\n\n"));
  return 0;
}
