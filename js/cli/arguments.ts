import { parseArgs } from "node:util";
import { type FormatName, formats } from "../formats/index.js";
import type { Tier } from "../generated/types/Tier.js";
import type { ReplayOptions } from "../replay/replay.js";

export const HELP = `Usage: contextfold <command> [FILE] [options]

Commands:
  replay     Replay a saved conversation turn by turn, and draw its tokens over time
  inspect    Show where a conversation's tokens go, or what a set of tools costs

FILE holds a request body or a message array, as JSON or JSON Lines, or a session log
of Claude Code, Codex, Gemini CLI or pi. Without FILE, or with -, standard input is read.
No model is called, so a replay runs without summaries.
inspect also takes a JSON tool list (MCP's or a provider's) or an OpenAPI document,
and compares sending every tool with progressive disclosure.

Options:
  -w, --window N       The context window, such as 32000, 32k or 1m (default: the model's)
  -m, --model ID       The model, for its window and tokenizer (default: the one in FILE)
      --max-output N   The output limit (default: the one in FILE)
      --tiers LIST     The order of the tiers, such as prune,stubs
      --format NAME    ${Object.keys(formats).join(", ")} (default: recognised)
      --json           Print JSON
  -h, --help           Show this help

Exit status: 0 on success, 1 for bad input or a turn that cannot fit, 2 for bad arguments.
`;

export interface Arguments {
  command: "replay" | "inspect" | "help";
  file: string | undefined;
  format: FormatName | undefined;
  json: boolean;
  options: ReplayOptions;
}

export function readArguments(args: string[]): Arguments {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      window: { type: "string", short: "w" },
      model: { type: "string", short: "m" },
      "max-output": { type: "string" },
      tiers: { type: "string" },
      format: { type: "string" },
      json: { type: "boolean", default: false },
      help: { type: "boolean", short: "h" },
    },
  });
  const [command, file, extra] = values.help ? ["help"] : positionals;
  if (command !== "replay" && command !== "inspect" && command !== "help") {
    throw new Error(`${command ? `unknown command "${command}"` : "no command"}; use replay or inspect`);
  }
  if (extra !== undefined) throw new Error(`expected one file, but also got "${extra}"`);
  const format = values.format?.toLowerCase();
  if (format !== undefined && !Object.hasOwn(formats, format)) {
    throw new Error(`--format must be one of ${Object.keys(formats).join(", ")}`);
  }
  const tiers = values.tiers?.split(",").map((tier) => tier.trim().toLowerCase() as Tier);
  return {
    command,
    file: file === "-" ? undefined : file,
    format: format as FormatName | undefined,
    json: values.json,
    options: {
      model: values.model,
      contextWindow: tokens(values.window, "--window"),
      maxOutputTokens: tokens(values["max-output"], "--max-output"),
      compaction: { tiers },
    },
  };
}

function tokens(text: string | undefined, option: string): number | undefined {
  if (text === undefined) return undefined;
  const [, digits, unit = ""] = /^(\d+(?:\.\d+)?)([km])?$/i.exec(text.trim().replace(/[,_](?=\d{3})/g, "")) ?? [];
  const count = Number(`${digits}e${{ k: 3, m: 6 }[unit.toLowerCase()] ?? 0}`);
  if (Number.isInteger(count) && count > 0) return count;
  throw new Error(`${option} must be a number of tokens, such as 32000 or 32k, not "${text}"`);
}
