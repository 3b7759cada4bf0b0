// One compaction scenario that every runtime runs. It uses nothing but the package.
export async function compactAndRestore({ createContext, loadCounter }) {
  const context = await createContext({
    format: "anthropic",
    models: [{ id: "claude-sonnet-4-5", contextWindow: 16_000 }],
    async summarize(request) {
      // Calling back into the context must not deadlock, whatever the runtime offers.
      await null;
      await context.prepare(request);
      return "A scripted summary.";
    },
  });
  const counter = await loadCounter("o200k_base");
  const tools = [{ name: "read", description: "Reads a log", input_schema: { type: "object" } }];
  const messages = [{ role: "user", content: "Find the fault in the logs." }];
  const log = (step) => `${step === 1 ? "비밀 코드 🔑 is 4711\n" : ""}${`log ${step}: all is well here\n`.repeat(120)}`;
  const report = { compactions: 0, largest: 0 };
  for (let step = 0; step < 40; step++) {
    messages.push(
      { role: "assistant", content: [{ type: "tool_use", id: `t${step}`, name: "read", input: { step } }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: `t${step}`, content: log(step) }] },
    );
    const { request, compaction } = await context.prepare({ max_tokens: 1000, tools, messages });
    report.compactions += compaction ? 1 : 0;
    report.largest = Math.max(report.largest, counter.count(JSON.stringify(request)));
    report.inView = JSON.stringify(request).includes("is 4711");
  }
  const { text } = await context.callTool({ name: "restore_tool_result", input: { query: "비밀 코드" } });
  report.restoredWhole = (await context.restore(text.match(/r\d{15}/)[0])) === log(1);
  context.dispose();
  return report;
}

export function isSound({ compactions, largest, inView, restoredWhole }) {
  return compactions >= 3 && largest < 15_000 && inView === false && restoredWhole === true;
}

/** Puts a write and then a read to a scripted database, and returns what the SQL check let through. */
export async function checkSql({ createCatalog }) {
  const reached = [];
  const query = (sql) => {
    reached.push(sql);
    return [];
  };
  const catalog = await createCatalog({ databases: [{ name: "shop", dialect: "sqlite", query }] });
  const statements = ["DELETE FROM orders", "SELECT total FROM orders"];
  for (const sql of statements)
    await catalog.view().callTool({ name: "database", input: { subcommand: "query", database: "shop", sql } });
  catalog.dispose();
  return statements.filter((statement) => reached.some((sql) => sql.startsWith(statement)));
}

/** A compaction, an exact count and a SQL check. */
export async function exercise(contextfold) {
  const report = await compactAndRestore(contextfold);
  return {
    compaction: isSound(report) ? "sound" : report,
    tokens: (await contextfold.loadCounter()).count("Hello, world!"),
    statements: await checkSql(contextfold),
  };
}

export const EXERCISED = { compaction: "sound", tokens: 4, statements: ["SELECT total FROM orders"] };
