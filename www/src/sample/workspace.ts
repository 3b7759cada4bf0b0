// The agent's tools, over an in-memory copy of the invented project.
import { MODULES, type Module, projectFiles, reconciliationLog } from "./project.ts";

export const SYSTEM_PROMPT = `You are a careful engineer working on Tally, a billing service written in TypeScript.
Its modules are ${MODULES.map(({ name }) => name).join(", ")}.
Read code before you change it, keep each change small, and run a module's tests after editing it.
Say what you found and what you did in a few plain sentences.`;

const define = (name: string, description: string, parameters: Record<string, string>) => ({
  type: "function",
  function: {
    name,
    description,
    parameters: {
      type: "object",
      properties: Object.fromEntries(
        Object.entries(parameters).map(([key, description]) => [key, { type: "string", description }]),
      ),
      required: Object.keys(parameters),
    },
  },
});

const path = "A path from the project's root, such as src/invoices/repository.ts";
const module = "The name of a module, such as invoices";

export const TOOLS = [
  define("list_files", "List every file in the project.", {}),
  define("read_file", "Read one file.", { path }),
  define("write_file", "Create a file, or replace its content.", { path, content: "The whole new content" }),
  define("search", "Find the lines that contain a text, in all files.", { text: "What to look for" }),
  define("run_tests", "Run one module's tests. The run is simulated.", { module }),
  define("reconcile", "Compare one module's amounts with the bank's, and return the log.", { module }),
];

export type Input = Record<string, string>;

/** Returns a function that runs a tool. Edits last as long as it does. */
export function openWorkspace(): (name: string, input: Input) => string {
  const files = projectFiles();
  const read = (path = ""): string => files.get(path) ?? fail(`There is no file "${path}". Try list_files.`);
  const find = (name = ""): Module => MODULES.find((each) => each.name === name) ?? fail(`No module is "${name}".`);
  const isInCents = ({ name }: Module) => !read(`src/${name}/repository.ts`).includes("parseFloat");

  return (name, { path, content = "", text = "", module }) => {
    switch (name) {
      case "list_files":
        return [...files.keys()].sort().join("\n");
      case "read_file":
        return read(path);
      case "write_file":
        files.set(path ?? fail("Give a path."), content);
        return `Wrote ${content.split("\n").length} lines to ${path}.`;
      case "search":
        return [...files]
          .flatMap(([path, content]) =>
            content.split("\n").flatMap((line, at) => (line.includes(text) ? `${path}:${at + 1}: ${line.trim()}` : [])),
          )
          .join("\n");
      case "run_tests": {
        const titles = [...read(`src/${find(module).name}/repository.test.ts`).matchAll(/it\("(.+?)"/g)];
        return `${titles.map(([, title]) => `  ✓ ${title}`).join("\n")}\n\n${titles.length} passed, 0 failed`;
      }
      case "reconcile":
        return reconciliationLog(find(module), isInCents(find(module)));
      default:
        return fail(`There is no tool "${name}".`);
    }
  };
}

function fail(message: string): never {
  throw new Error(message);
}
