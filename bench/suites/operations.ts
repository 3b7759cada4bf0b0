// Each public call, on an input and on one ten times its size.
import { execFileSync } from "node:child_process";
import { ROOT } from "../harness/packages.ts";
import { fresh, type Runtime } from "../harness/runtimes.ts";
import { figure, inRounds, median, medianRatio, printTable, type Suite } from "../harness/suite.ts";
import { catalog } from "../operations/catalog.ts";
import { conversation } from "../operations/conversation.ts";
import { history, tools } from "../operations/inputs.ts";
import { type Subject, subject, time } from "../operations/stopwatch.ts";

type Adapters = typeof import("../operations/adapters.ts");
type Times = Record<string, number>;

const ms = (value: number): string => (value < 10 ? value.toPrecision(2) : value.toFixed(0));

async function compare(
  title: string,
  rounds: number,
  runs: [string, () => Promise<Times>, () => Promise<Times>][],
): Promise<void> {
  const results = await inRounds(
    rounds,
    runs.flatMap(([, small, large]) => [small, large]),
  );
  const rows = Object.keys(results[0]?.[0] ?? {}).map((name) => {
    const times = results.map((rounds) => rounds.map((each) => each[name] ?? Number.NaN));
    return [name, ...times.map((each) => ms(median(each))), `${figure(medianRatio(times[1] ?? [], times[0] ?? []))}x`];
  });
  printTable(title, ["Milliseconds", ...runs.flatMap(([name]) => [name, "× 10"]), `Growth (${runs[0]?.[0]})`], rows);
}

async function startUp(load: () => Promise<Subject["contextfold"]>): Promise<number> {
  const start = performance.now();
  const context = await (await load()).createContext({ format: "anthropic", models: [{ id: "claude-sonnet-4-5" }] });
  await context.prepare({ messages: [{ role: "user", content: "Hello" }] });
  return performance.now() - start;
}

const suite: Suite = async ({ runtimes, rounds }) => {
  const everywhere = <S, Input>(
    source: string,
    probe: (subject: S, input: Input) => Promise<Times>,
    small: Input,
    large: Input,
  ) =>
    Promise.all(
      runtimes.map(
        async (runtime): Promise<[Runtime, () => Promise<Times>, () => Promise<Times>]> => [
          runtime,
          await fresh(runtime, source, probe, small),
          await fresh(runtime, source, probe, large),
        ],
      ),
    );

  const starts = await inRounds(
    rounds,
    await Promise.all(runtimes.map((runtime) => fresh(runtime, '() => import("contextfold")', startUp, null))),
  );
  printTable("Import to first prepared request", runtimes, [starts.map((times) => `${ms(median(times))} ms`)]);
  await compare(
    "A history of 1,000 messages",
    rounds,
    await everywhere(subject(), conversation, history(1000), history(10_000)),
  );
  await compare(
    "A catalog of 500 MCP tools and 500 operations",
    rounds,
    await everywhere(subject(), catalog, tools(500), tools(5000)),
  );

  const module = JSON.stringify(`${ROOT}bench/operations/adapters.ts`);
  await compare(
    "One model call through an adapter, on 1,000 messages",
    rounds,
    await everywhere(
      `await import(${module})`,
      (subject: Adapters, messages) => subject.adapters(messages),
      history(1000),
      history(10_000),
    ),
  );

  const commands = (length: number) => async (): Promise<Times> => {
    const input = JSON.stringify(history(length));
    const run = (...args: string[]) =>
      time(() => execFileSync(process.execPath, [`${ROOT}pkg/cli.js`, ...args], { input }));
    return { "`inspect`": await run("inspect"), "`replay --window 32k`": await run("replay", "--window", "32k") };
  };
  await compare("The command line on 300 messages, with Node's start-up", 1, [["node", commands(300), commands(3000)]]);
};

export default suite;
