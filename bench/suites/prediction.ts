// Predicted request sizes against what providers reported, through `prepare` and `observe`.
import { readFileSync } from "node:fs";
import { type ContextOptions, createContext } from "contextfold";
import { median, percent, printTable, type Suite } from "../harness/suite.ts";
import { dataFiles, type Transcript, transcripts } from "../harness/texts.ts";

/** Smaller steps are mostly reminders that the agents did not log. */
const SMALLEST_STEP = 500;

interface Report {
  messages: number;
  model: string;
  input_tokens: number;
}

async function growthErrors({ body }: Transcript, estimator: ContextOptions["estimator"]): Promise<number[]> {
  const reports = (body.usage ?? []) as Report[];
  const models = [...new Set(reports.map(({ model }) => model))].map((id) => ({ id, contextWindow: 1_000_000 }));
  const format = body.format as ContextOptions["format"];
  const context = await createContext({ format, models, estimator, compaction: false });
  const errors = [];
  let previous = Number.POSITIVE_INFINITY;
  for (const { messages, model, input_tokens } of reports) {
    const { tokens } = await context.prepare({ model, tools: body.tools, messages: body.messages.slice(0, messages) });
    const growth = input_tokens - previous;
    if (growth >= SMALLEST_STEP) errors.push(Math.abs(tokens - input_tokens) / growth);
    context.observe({ usage: { input_tokens } });
    previous = input_tokens;
  }
  context.dispose();
  return errors;
}

async function growth(): Promise<void> {
  const reported = transcripts().filter(({ body }) => body.usage);
  const heldOut = reported.filter((transcript) => transcript.heldOut);
  const of = (family: string) => heldOut.filter(({ body }) => (body.usage as Report[])[0]?.model.includes(family));
  const groups = {
    "Held out": heldOut,
    "Held out, Claude": of("claude"),
    "Held out, Gemini": of("gemini"),
    "Fitted on": reported.filter((transcript) => !transcript.heldOut),
  };
  const rows = [];
  for (const [name, group] of Object.entries(groups)) {
    const [usual = [], ...others] = await Promise.all(
      (["classes", "exact", "characters"] as const).map(async (estimator) =>
        (await Promise.all(group.map((transcript) => growthErrors(transcript, estimator)))).flat(),
      ),
    );
    const ninth = usual.toSorted((a, b) => a - b)[Math.floor(usual.length * 0.9)] ?? Number.NaN;
    rows.push([name, `${usual.length}`, ...[median(usual), ninth, ...others.map(median)].map(percent)]);
  }
  const head = ["Sessions", "Steps", "Median", "90th percentile", 'Median, `"exact"`', 'Median, `"characters"`'];
  printTable("Error of the predicted growth between requests", head, rows);
}

async function tools(): Promise<void> {
  const errors = [];
  for (const path of dataFiles("mcp/*.json")) {
    const { tools, tool_tokens: reported } = JSON.parse(readFileSync(path, "utf8"));
    if (!reported) continue;
    const models = [{ id: reported.model, contextWindow: 1_000_000 }];
    const context = await createContext({ format: "anthropic", models, estimator: "exact", compaction: false });
    const messages = [{ role: "user", content: "Hello" }];
    const defined = tools.map((tool: Record<string, unknown>) => ({
      name: tool.name,
      description: tool.description,
      input_schema: tool.inputSchema,
    }));
    const added =
      (await context.prepare({ messages, tools: defined })).tokens - (await context.prepare({ messages })).tokens;
    errors.push(added / reported.input_tokens - 1);
    context.dispose();
  }
  const figures = [median(errors.map(Math.abs)), Math.min(...errors), Math.max(...errors)].map(percent);
  printTable(
    "Error of the predicted cost of a tool catalog",
    ["Catalogs", "Median", "Lowest", "Highest"],
    [[`${errors.length}`, ...figures]],
  );
}

const suite: Suite = async () => {
  if (dataFiles("mcp/*").length === 0) return console.log("\nSet CONTEXTFOLD_DATA to compare with reported usage.");
  await growth();
  await tools();
};

export default suite;
