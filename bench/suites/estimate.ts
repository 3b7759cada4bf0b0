// The estimate against the exact count, beside the usual alternatives, and its speed.
import { createRequire } from "node:module";
import { loadCore, loadCounter } from "contextfold";
import type { LoadCount } from "../harness/counters.ts";
import { install, SCRATCH } from "../harness/packages.ts";
import { fresh } from "../harness/runtimes.ts";
import { figure, inRounds, median, percent, printTable, type Suite } from "../harness/suite.ts";
import { code, declaration, digests, json, logs, messages, novel, pieces } from "../harness/texts.ts";

const ESTIMATORS = {
  contextfold: `async () => (await (await import("contextfold")).loadCore()).estimateTokens`,
  tokenx: `async () => (await import("tokenx")).estimateTokenCount`,
};

async function probe(load: LoadCount, texts: string[]) {
  const estimate = await load();
  const millisecondsFor = (text: string) => {
    const start = performance.now();
    let passes = 0;
    for (; performance.now() - start < 100; passes++) estimate(text);
    return (performance.now() - start) / passes;
  };
  texts.forEach(millisecondsFor);
  return texts.map(millisecondsFor);
}

async function accuracy(): Promise<void> {
  const { count } = await loadCounter("o200k_base");
  const estimators: ((text: string) => number)[] = [
    (await loadCore()).estimateTokens,
    createRequire(`${SCRATCH}/`)("tokenx").estimateTokenCount,
    (text) => text.length / 4,
  ];
  const texts = {
    "English, novel": novel(),
    "English, legal": declaration("eng"),
    Code: code(),
    JSON: json(),
    Logs: logs(),
    "Korean, technical": messages("ko"),
    "Korean, legal": declaration("kor"),
    "Chinese, technical": messages("zh-cn"),
    "Chinese, legal": declaration("cmn_hans"),
    "Japanese, technical": messages("ja"),
    "Japanese, legal": declaration("jpn"),
    "Russian, technical": messages("ru"),
    "Russian, legal": declaration("rus"),
    Hex: digests("hex"),
    Base64: digests("base64"),
  };
  const rows = Object.entries(texts)
    .filter(([, text]) => text)
    .map(([name, text]) => {
      const errors = pieces(text, 2048).map((piece) => (estimators[0]?.(piece) ?? 0) / count(piece) - 1);
      const close = errors.filter((error) => Math.abs(error) <= 0.1).length / errors.length;
      const range = `${percent(Math.min(...errors))} to ${percent(Math.max(...errors))}`;
      return [name, ...estimators.map((estimate) => percent(estimate(text) / count(text) - 1)), percent(close), range];
    });
  const head = ["Text", "contextfold", "tokenx", "Characters ÷ 4", "Our 2 KB pieces within 10%", "Their range"];
  printTable("Error of the estimate against o200k_base", head, rows);
}

const suite: Suite = async ({ runtimes, rounds }) => {
  install("tokenx", "2.2.2");
  await accuracy();
  const texts = [code(), novel(), messages("ko")];
  for (const runtime of runtimes) {
    const runs = await Promise.all(Object.values(ESTIMATORS).map((load) => fresh(runtime, load, probe, texts)));
    const rows = (await inRounds(rounds, runs)).map((results, library) => [
      Object.keys(ESTIMATORS)[library] ?? "",
      ...texts.map((text, index) =>
        figure(Buffer.byteLength(text) / 1000 / median(results.map((ms) => ms[index] ?? 0))),
      ),
    ]);
    printTable(`MB/s of the estimate (${runtime})`, ["Library", "Code", "Prose", "Korean"], rows);
  }
};

export default suite;
