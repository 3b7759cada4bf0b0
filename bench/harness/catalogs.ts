// Third-party catalogs, read from the folder that CONTEXTFOLD_DATA names.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = process.env.CONTEXTFOLD_DATA ?? "";

export interface ListedTool {
  name: string;
  description: string;
  inputSchema?: { properties?: Record<string, { description?: string }> };
}

export function hasData(suite: string): boolean {
  if (!root) console.log(`\nSkipped ${suite}: set CONTEXTFOLD_DATA to the test data folder.`);
  return root !== "";
}

export function dataFiles(folder: string, ending: string): { name: string; text: string }[] {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => name.endsWith(ending))
    .map((name) => ({ name, text: readFileSync(join(root, folder, name), "utf8") }));
}

/** The captured tool lists of real servers, each with a client that serves it. */
export function capturedServers() {
  return dataFiles("mcp", ".json").map(({ text }) => {
    const { server, description, tools } = JSON.parse(text) as {
      server: string;
      description: string;
      tools: ListedTool[];
    };
    return { name: server, description, tools, client: { listTools: () => ({ tools }), callTool: () => ({}) } };
  });
}

/** Milliseconds of processor time, which other work on the machine disturbs less than the clock. */
export function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
