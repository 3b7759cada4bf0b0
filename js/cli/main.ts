import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { describe } from "../error.js";
import { readRecording } from "../replay/recording.js";
import { readToolSource } from "../replay/tools.js";
import { type Arguments, HELP, readArguments } from "./arguments.js";
import { inspectCommand } from "./inspect.js";
import { inspectToolsCommand } from "./inspect-tools.js";
import { replayCommand } from "./replay.js";

/** Runs the command line, and returns its exit status. */
export async function main(args: string[]): Promise<number> {
  let parsed: Arguments;
  try {
    parsed = readArguments(args);
    if (parsed.command !== "help" && !parsed.file && process.stdin.isTTY)
      throw new Error("give a file, or pipe one in");
  } catch (error) {
    console.error(`contextfold: ${describe(error)}\nRun contextfold --help for the options.`);
    return 2;
  }
  if (parsed.command === "help") {
    process.stdout.write(HELP);
    return 0;
  }
  try {
    const input = await text(parsed.file ? createReadStream(parsed.file) : process.stdin);
    const tools = parsed.command === "inspect" && readToolSource(input);
    if (tools) return await inspectToolsCommand(tools, parsed.json);
    const run = parsed.command === "replay" ? replayCommand : inspectCommand;
    return await run(readRecording(input, parsed.format), parsed);
  } catch (error) {
    console.error(`contextfold: ${parsed.file ?? "standard input"}: ${describe(error)}`);
    return 1;
  }
}
