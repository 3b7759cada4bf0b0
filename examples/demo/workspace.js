// The agent's catalog: real reads of this repository, and a skill that it loads when it needs it.
import { readdir, readFile } from "node:fs/promises";
import { createCatalog } from "contextfold";

const root = new URL("../../", import.meta.url);
const inputSchema = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };

const SURVEY = `---
name: survey-crate
description: How to get to know a Rust crate
---
Start with \`Cargo.toml\`. Then list \`src\`, and read the sources in order.
End your answer with "Survey complete."
`;

/** @param {{ path: string }} input */
async function listFiles({ path }) {
  const names = await readdir(new URL(`${path}/`, root), { recursive: true });
  return names
    .map((each) => `${path}/${each.replaceAll("\\", "/")}`)
    .sort()
    .join("\n");
}

/** @param {{ path: string }} input */
const read = ({ path }) => readFile(new URL(path, root), "utf8");

export const catalog = await createCatalog({
  tools: [
    { name: "list_files", description: "List the files below a folder", inputSchema, execute: listFiles },
    { name: "read_file", description: "Read a file", inputSchema, execute: read },
  ],
  skills: [SURVEY],
});
