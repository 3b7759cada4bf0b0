#!/usr/bin/env node
import { main } from "../cli/main.js";
import { embedded } from "../wasm/embedded.js";
import { provideDefaults } from "../wasm/sources.js";

provideDefaults(embedded);
// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());
process.exitCode = await main(process.argv.slice(2));
