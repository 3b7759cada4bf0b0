// Prints the licences of what the package carries: node scripts/notice.ts > NOTICE.md
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Crate {
  name: string;
  version: string;
  manifest_path: string;
}

const cargo = (...args: string[]) => execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1e8 });
const read = (path: string) => readFileSync(path, "utf8").replaceAll("\r", "");
const TARGET = "wasm32-unknown-unknown";
const COPYRIGHT = /^ *Copyright (?!\[|\{|and |Notice).*$/gm;
const TITLE = /^ *(The )?MIT License.*$/im;

/** Macros and build scripts leave none of their own code in the modules. */
function linkedCrates(): Crate[] {
  const tree = cargo("tree", "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET));
  return packages.filter(({ name, version }: Crate) => tree.includes(`\n${name} v${version}`));
}

/** MIT where there is a choice, and whatever applies besides. */
function licencesOf({ name, manifest_path }: Crate): [string, string][] {
  const folder = dirname(manifest_path);
  const files = globSync(["{LICENSE,NOTICE}*", "algorithms/LICENSE", ".licenses/*"], { cwd: folder }).sort();
  if (files.length === 0) throw new Error(`${name} ships no licence file`);
  const offersMit = files.some((file) => file.includes("MIT"));
  const chosen = files.filter((file) => !offersMit || /MIT|NOTICE|UNICODE|WHATWG/.test(file));
  return chosen.map((file) => [name, read(join(folder, file))]);
}

const underMit = (holder: string) => read("LICENSE").replace(COPYRIGHT, `Copyright (c) ${holder}`);
const works: [name: string, licence: string][] = [
  ["The o200k_base and cl100k_base vocabularies of tiktoken", underMit("2025 OpenAI, Shantanu Jain")],
  ["The model limits of models.dev", underMit("2025 models.dev")],
  ["asciichart, in the command line", read("node_modules/asciichart/LICENSE.txt")],
  ["The Rust standard library", underMit("The Rust Project Contributors")],
  ...linkedCrates().flatMap(licencesOf),
];

const terms = (licence: string) =>
  licence
    .replace(COPYRIGHT, "")
    .replace(TITLE, "")
    .replace(/\n{3,}/g, "\n\n");
const sections = Map.groupBy(works, ([, licence]) => terms(licence).replace(/\W/g, "").toLowerCase());

console.log(`# Notices

The package carries the code and data of others, each under the terms that follow its list. Where a Rust crate offers a choice, contextfold takes the MIT licence. \`scripts/notice.ts\` writes this file.`);
for (const group of sections.values()) {
  const list = group.map(([name, licence]) => {
    const holders = licence.match(COPYRIGHT)?.map((line) => `\`${line.trim()}\``);
    return holders ? `- ${name}: ${holders.join(", ")}` : `- ${name}`;
  });
  const text = terms(group[0]?.[1] ?? "").replace(/^\s*\n|\s+$/g, "");
  console.log(`\n---\n\n${list.join("\n")}\n\n\`\`\`text\n${text}\n\`\`\``);
}
