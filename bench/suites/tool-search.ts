// Local tool search beside MiniSearch and the AI SDK's `toolSearch`: how often it is right, and how fast.
import { generateText, jsonSchema, toolSearch } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { createCatalog } from "contextfold";
import MiniSearch, { type SearchOptions } from "minisearch";
import { capturedServers, cpuTime, dataFiles, hasData, type ListedTool } from "../harness/catalogs.ts";
import { figure, inRounds, median, medianRatio, percent, printTable, type Suite } from "../harness/suite.ts";

const TOP = 6;

/** Builds an index, and returns a function from queries to the names of each one's best tools. */
type Engine = (tools: ListedTool[]) => Promise<(queries: string[]) => string[][] | Promise<string[][]>>;

const ours: Engine = async (tools) => {
  const catalog = await createCatalog({ tools: tools.map((tool) => ({ ...tool, execute() {} })) });
  catalog.search("the first search builds the index");
  return (queries) => queries.map((query) => catalog.search(query, TOP).map((hit) => hit.name));
};

/** MiniSearch gets the same three fields, with camel case split, and our weights. */
const miniSearch =
  (options: SearchOptions): Engine =>
  async (tools) => {
    const index = new MiniSearch({ fields: ["name", "description", "parameters"] });
    index.addAll(
      tools.map(({ name, description, inputSchema }, id) => {
        const parameters = Object.entries(inputSchema?.properties ?? {}).map(
          ([key, schema]) => `${key} ${schema.description ?? ""}`,
        );
        return { id, name: name.replace(/([a-z])([A-Z])/g, "$1 $2"), description, parameters: parameters.join(" ") };
      }),
    );
    const search = (query: string) =>
      index.search(query, { boost: { name: 2, parameters: 0.5 }, ...options }).slice(0, TOP);
    return (queries) => queries.map((query) => search(query).map(({ id }) => tools[id]?.name ?? ""));
  };

/** `toolSearch` runs only inside a generation, so a scripted model asks all the queries in one step. */
const aiSdk: Engine = async (listed) => async (queries) => {
  const deferred = listed.map(({ name, description }) => [
    name,
    { description, inputSchema: jsonSchema({}), deferLoading: true },
  ]);
  const content = queries.map((query, id) => ({
    type: "tool-call" as const,
    toolCallId: `${id}`,
    toolName: "find_tools",
    input: JSON.stringify({ query }),
  }));
  const usage = {
    inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 0, text: 0, reasoning: 0 },
  };
  const model = new MockLanguageModelV4({
    doGenerate: { content, finishReason: { unified: "tool-calls", raw: "" }, usage, warnings: [] },
  });
  const tools = { ...Object.fromEntries(deferred), find_tools: toolSearch({ maxResults: TOP }) };
  const { toolResults } = await generateText({ model, prompt: "Search.", tools });
  return toolResults.map(({ output }) => (output as { tools: ListedTool[] }).tools.map((tool) => tool.name));
};

function labelled(set: string) {
  const read = (file: string) => dataFiles(`tool-search/${set}`, file)[0]?.text.trim() ?? "";
  const queries: { query: string; tools: string[] }[] = read("queries.jsonl")
    .split("\n")
    .map((line) => JSON.parse(line));
  return { tools: JSON.parse(read("tools.json")) as ListedTool[], queries };
}

async function accuracy(sets: ReturnType<typeof labelled>[]): Promise<void> {
  const engines = {
    contextfold: ours,
    MiniSearch: miniSearch({}),
    "MiniSearch, prefix and fuzzy": miniSearch({ prefix: true, fuzzy: 0.2 }),
    "AI SDK toolSearch": aiSdk,
  };
  const rows = [];
  for (const [name, engine] of Object.entries(engines)) {
    const row = [name];
    for (const { tools, queries } of sets) {
      const hits = await (await engine(tools))(queries.map(({ query }) => query));
      const share = (top: number) =>
        queries.filter(({ tools }, at) => hits[at]?.slice(0, top).some((hit) => tools.includes(hit))).length /
        queries.length;
      row.push(percent(share(1)), percent(share(TOP)));
    }
    rows.push(row);
  }
  printTable(
    "Queries whose labelled tool is found",
    ["Library", "metatool, first", "metatool, top 6", "bfcl-live, first", "bfcl-live, top 6"],
    rows,
  );
}

async function speed(sets: ReturnType<typeof labelled>[], rounds: number): Promise<void> {
  const real = [...sets, ...capturedServers()].flatMap(({ tools }) => tools);
  const tools = Array.from({ length: 10_000 }, (_, n) => real[n % real.length] as ListedTool).map((tool, n) => ({
    ...tool,
    name: `${tool.name}_${n}`,
  }));
  const queries = sets.flatMap(({ queries }) => queries.map(({ query }) => query)).filter((_, n) => n % 50 === 0);
  const time = (engine: Engine) => async () => {
    const start = cpuTime();
    const search = await engine(tools);
    const built = cpuTime();
    await search(queries);
    return { build: built - start, query: (cpuTime() - built) / queries.length };
  };
  const results = await inRounds(rounds, [time(ours), time(miniSearch({}))]);
  const cells = (at: number, step: "build" | "query", digits: number) => {
    const [times = [], own = []] = [results[at], results[0]].map((runs) => runs?.map((run) => run[step]));
    return [median(times).toFixed(digits), `${figure(medianRatio(times, own))}x`];
  };
  printTable(
    "Processor time over 10,000 tools",
    ["Library", "Build, ms", "Against ours", "Query, ms", "Against ours"],
    ["contextfold", "MiniSearch"].map((name, at) => [name, ...cells(at, "build", 0), ...cells(at, "query", 2)]),
  );
}

const suite: Suite = async ({ rounds }) => {
  if (!hasData("tool-search")) return;
  const sets = ["metatool", "bfcl-live"].map(labelled);
  await accuracy(sets);
  await speed(sets, rounds);
};

export default suite;
