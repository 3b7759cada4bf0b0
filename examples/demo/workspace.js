// The agent's tools: real reads of this repository.
import { readdir, readFile } from "node:fs/promises";

const root = new URL("../../", import.meta.url);

/** @param {string} name @param {string} description */
const definition = (name, description) => ({
  type: "function",
  function: {
    name,
    description,
    parameters: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
  },
});

export const tools = [
  definition("list_files", "List the files below a folder"),
  definition("read_file", "Read a file"),
];

/** @param {string} name @param {{ path: string }} input @returns {Promise<string>} */
export async function runTool(name, { path }) {
  if (name === "read_file") return readFile(new URL(path, root), "utf8");
  const names = await readdir(new URL(`${path}/`, root), { recursive: true });
  return names
    .map((each) => `${path}/${each.replaceAll("\\", "/")}`)
    .sort()
    .join("\n");
}
