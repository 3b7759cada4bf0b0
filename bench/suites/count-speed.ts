// Exact counting through each library's JavaScript API, on new text and on text seen before.
import { counters, type LoadCount } from "../harness/counters.ts";
import { fresh } from "../harness/runtimes.ts";
import { figure, inRounds, median, medianRatio, printTable, type Suite } from "../harness/suite.ts";
import { code, json, logs, messages, novel, pieces } from "../harness/texts.ts";

interface Input {
  warmUp: string[];
  texts: string[][];
}

async function probe(load: LoadCount, { warmUp, texts }: Input) {
  const count = await load();
  const pass = (text: string[]) => text.reduce((tokens, piece) => tokens + count(piece), 0);
  pass(warmUp);
  // Lets the optimising compiler finish.
  await new Promise((resolve) => setTimeout(resolve, 100));
  return texts.map((text) => {
    const start = performance.now();
    const tokens = pass(text);
    const middle = performance.now();
    let passes = 0;
    for (; performance.now() - middle < 30; passes++) pass(text);
    return { tokens, first: middle - start, again: (performance.now() - middle) / passes };
  });
}

const suite: Suite = async ({ runtimes, rounds }) => {
  const long = {
    Code: code(),
    Prose: novel(),
    JSON: json(),
    Logs: logs(),
    Korean: messages("ko"),
    Chinese: messages("zh-cn"),
  };
  const phrases = ["de", "fr", "es", "ja"].flatMap((language) => messages(language).split(/[\n,.]/));
  const cases = [
    ...Object.entries(long).map(([name, text]) => ({ name, text: pieces(text, 4096) })),
    { name: "Strings under 100 bytes", text: phrases.filter((phrase) => Buffer.byteLength(phrase) < 100) },
  ].filter(({ text }) => text.length > 0);
  const input = { warmUp: pieces(messages("pl") + messages("ru"), 4096), texts: cases.map(({ text }) => text) };

  for (const runtime of runtimes) {
    const libraries = counters(runtime);
    const runs = await Promise.all(Object.values(libraries).map((load) => fresh(runtime, load, probe, input)));
    const results = await inRounds(rounds, runs);
    for (const [pass, title] of [
      ["first", "seen for the first time"],
      ["again", "seen before"],
    ] as const) {
      const rows = cases.map(({ name, text }, index) => {
        const totals = new Set(results.flat().map((result) => result[index]?.tokens));
        if (totals.size > 1) throw new Error(`the libraries disagree on ${name}: ${[...totals]}`);
        const times = results.map((library) => library.map((result) => result[index]?.[pass] ?? Number.NaN));
        const [ours = [], ...peers] = times;
        const leads = peers.map((peer) => medianRatio(peer, ours));
        const speeds = times.map((ms) => figure(Buffer.byteLength(text.join("")) / 1000 / median(ms)));
        return [name, ...speeds, `${figure(leads[0] ?? Number.NaN)}x`, `${figure(Math.min(...leads))}x`];
      });
      const head = ["Text", ...Object.keys(libraries), "Over gpt-tokenizer", "Over the best peer"];
      printTable(`MB/s on text ${title} (${runtime})`, head, rows);
    }
  }
};

export default suite;
