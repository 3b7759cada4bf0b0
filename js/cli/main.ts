import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { ContextfoldError, describe } from "../error.js";
import { readRecording } from "../replay/recording.js";
import { readToolSource } from "../replay/tools.js";
import { type Arguments, HELP, readArguments } from "./arguments.js";
import { inspectCommand } from "./inspect.js";
import { inspectToolsCommand } from "./inspect-tools.js";
import { replayCommand } from "./replay.js";
import { printable } from "./table.js";

/** Runs the command line, and returns its exit status. */
export async function main(args: string[]): Promise<number> {
  let parsed: Arguments;
  try {
    parsed = readArguments(args);
    if (parsed.command !== "help" && !parsed.file && process.stdin.isTTY)
      throw new Error("give a file, or pipe one in");
  } catch (error) {
    return refuseUsage(error);
  }
  if (parsed.command === "help") {
    process.stdout.write(HELP);
    return 0;
  }
  try {
    return await run(await text(parsed.file ? createReadStream(parsed.file) : process.stdin), parsed);
  } catch (error) {
    if (error instanceof ContextfoldError && error.field?.startsWith("options.compaction")) return refuseUsage(error);
    console.error(printable(`contextfold: ${parsed.file ?? "standard input"}: ${describe(error)}`));
    return 1;
  }
}

function refuseUsage(error: unknown): number {
  console.error(printable(`contextfold: ${describe(error)}`));
  console.error("Run contextfold --help for the options.");
  return 2;
}

function run(input: string, parsed: Arguments): Promise<number> {
  const tools = readToolSource(input);
  if (tools && parsed.command === "replay") throw new Error("it holds tool definitions; use inspect for those");
  if (tools) return inspectToolsCommand(tools, parsed.json);
  const recording = readRecording(input, parsed.format);
  if (recording.note) console.error(`contextfold: ${recording.note}`);
  return (parsed.command === "replay" ? replayCommand : inspectCommand)(recording, parsed);
}
