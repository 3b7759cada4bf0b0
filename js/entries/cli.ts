#!/usr/bin/env node
import { main } from "../cli/main.js";
import { embedded } from "../wasm/embedded.js";
import { provideWasm } from "../wasm/sources.js";

provideWasm(embedded);
// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());
process.exitCode = await main(process.argv.slice(2));
