// From the first import to the first exact count, in a process that has done nothing else.
import { counters, type LoadCount } from "../harness/counters.ts";
import { fresh } from "../harness/runtimes.ts";
import { figure, inRounds, median, medianRatio, printTable, type Suite } from "../harness/suite.ts";

async function probe(load: LoadCount) {
  const resident = () => globalThis.process?.memoryUsage?.().rss ?? 0;
  const before = resident();
  const start = performance.now();
  (await load())("How many tokens is this?");
  return { ms: performance.now() - start, megabytes: (resident() - before) / 1e6 };
}

const suite: Suite = async ({ runtimes, rounds }) => {
  for (const runtime of runtimes) {
    const libraries = counters(runtime);
    const runs = await Promise.all(Object.values(libraries).map((load) => fresh(runtime, load, probe, null)));
    const results = await inRounds(rounds, runs);
    const times = results.map((library) => library.map(({ ms }) => ms));
    const rows = Object.keys(libraries).map((name, index) => [
      name,
      figure(median(times[index] ?? [])),
      `${figure(medianRatio(times[index] ?? [], times[0] ?? []))}x`,
      runtime === "node" ? figure(median(results[index]?.map(({ megabytes }) => megabytes) ?? [])) : "",
    ]);
    printTable(`Import to first count (${runtime})`, ["Library", "ms", "Times ours", "Added memory, MB"], rows);
  }
};

export default suite;
