// The session logs of coding agents. Each reader gives a request body, or nothing for another agent's log.
import type { Fields } from "../../formats/shape.js";
import { readClaudeCode } from "./claude-code.js";
import { readCodex } from "./codex.js";
import { readGeminiCli } from "./gemini-cli.js";
import { readPi } from "./pi.js";

/** Claude Code's reader comes last, since it takes any log whose entries have a `message`. */
export const readLog = (entries: Fields[]): Fields | undefined =>
  readCodex(entries) ?? readGeminiCli(entries) ?? readPi(entries) ?? readClaudeCode(entries);
