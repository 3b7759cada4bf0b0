// Runs the benchmarks against pkg/ and prints Markdown tables.
//   [NAME…]           only the suites whose file names contain a NAME
//   --runtime NAME    node (the default), chromium or workerd; repeatable
//   --rounds N        fresh processes per figure (5)
// A suite is a file in bench/suites that exports a `Suite` as its default.
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { RUNTIMES, type Runtime } from "./harness/runtimes.ts";
import type { Suite } from "./harness/suite.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runtime: { type: "string", multiple: true, default: ["node"] },
    rounds: { type: "string", default: "5" },
  },
});

function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const chosen = all.filter((name) => positionals.length === 0 || positionals.some((part) => name.includes(part)));
const rounds = Number(values.rounds);
if (chosen.length === 0) refuse(`no such suite; the suites are ${all.join(", ")}`);
if (!values.runtime.every((name) => name in RUNTIMES)) refuse(`the runtimes are ${Object.keys(RUNTIMES).join(", ")}`);
if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number above 0");

for (const name of chosen) {
  const suite: Suite = (await import(`./suites/${name}.ts`)).default;
  await suite({ runtimes: values.runtime as Runtime[], rounds });
}
