// One character repeated, which is where byte-pair merging turns quadratic.
import { counters, type LoadCount } from "../harness/counters.ts";
import { fresh } from "../harness/runtimes.ts";
import { figure, inRounds, median, medianRatio, printTable, type Suite } from "../harness/suite.ts";

const UNITS = { Letters: "a", Digits: "7", Spaces: " ", Emoji: "😀" };

async function probe(load: LoadCount, unit: string) {
  const count = await load();
  const time = (length: number, repeats: number) => {
    const text = unit.repeat(length);
    // Engines join a repeated string's parts on first use, which is no part of counting.
    count(text);
    const start = performance.now();
    for (let pass = 0; pass < repeats; pass++) count(text);
    return (performance.now() - start) / repeats;
  };
  time(100_000, 10);
  await new Promise((resolve) => setTimeout(resolve, 100));
  return { tenth: time(100_000, 20), whole: time(1_000_000, 2) };
}

const suite: Suite = async ({ runtimes, rounds }) => {
  for (const runtime of runtimes) {
    const load = counters(runtime).contextfold ?? "";
    const runs = await Promise.all(Object.values(UNITS).map((unit) => fresh(runtime, load, probe, unit)));
    const rows = (await inRounds(rounds, runs)).map((results, index) => {
      const [tenths, wholes] = [results.map(({ tenth }) => tenth), results.map(({ whole }) => whole)];
      return [Object.keys(UNITS)[index] ?? "", figure(median(wholes)), `${figure(medianRatio(wholes, tenths))}x`];
    });
    printTable(`A run of a million (${runtime})`, ["Run", "ms", "Times a tenth of it"], rows);
  }
};

export default suite;
