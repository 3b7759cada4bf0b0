// What each way of managing a history costs and loses, over the real transcripts.
import { loadCounter } from "contextfold";
import { percent, printTable, type Suite } from "../harness/suite.ts";
import { novel, transcripts } from "../harness/texts.ts";
import { isValid, type Message, piecesOf, toNeutral } from "../outcomes/messages.ts";
import { strategies } from "../outcomes/strategies.ts";

/** Anthropic's prices, as multiples of the plain input price. */
const [CACHE_READ, CACHE_WRITE, OUTPUT] = [0.1, 1.25, 5];
const OUTPUT_LIMIT = 4000;

const counter = await loadCounter("o200k_base");
const counts = new Map<string, number>();
const count = (text: string): number => counts.get(text) ?? (counts.set(text, counter.count(text)).get(text) as number);
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const size = (messages: Message[]): number => 4 * messages.length + sum(messages.flatMap(piecesOf).map(count));

/** The messages that a request shares with the one before it are read from the cache. */
function price(request: Message[], previous: Message[]): number {
  const isSame = (a: Message, b?: Message): boolean =>
    a.text === b?.text && a.calls?.[0]?.input === b.calls?.[0]?.input && a.answers === b.answers;
  const differs = request.findIndex((message, index) => !isSame(message, previous[index]));
  const cached = size(differs < 0 ? request : request.slice(0, differs));
  return CACHE_READ * cached + CACHE_WRITE * (size(request) - cached);
}

const pathsIn = ({ calls = [] }: Message): string[] =>
  calls.flatMap(({ input }) => [...input.matchAll(/"(?:file_)?path":"([^"\\]+)"/g)].map((match) => match[1] as string));
const mentions = (messages: Message[], path: string): boolean =>
  messages.some((each) => piecesOf(each).some((piece) => piece.includes(path)));

async function measure(
  start: (typeof strategies)[string],
  conversations: Message[][],
  window: number,
): Promise<string[]> {
  const summary = novel().slice(30_000, 32_500);
  const total = {
    requests: 0,
    overflows: 0,
    invalid: 0,
    cost: 0,
    summaries: 0,
    returns: 0,
    visible: 0,
    removed: 0,
    recovered: 0,
  };
  for (const history of conversations) {
    let [previous, sent]: [Message[], number] = [[], 0];
    const summarize = (request: Message[]): string => {
      total.cost += price(request, previous) + OUTPUT * count(summary);
      return `${++total.summaries}. ${summary}`;
    };
    const strategy = await start({ window, threshold: window / 2, size, summarize });
    for (const [end, reply] of history.entries()) {
      if (reply.role !== "assistant" || history[end - 1]?.role === "assistant") continue;
      const request = await strategy.next(history.slice(sent, end));
      total.requests++;
      total.overflows += Number(size(request) + OUTPUT_LIMIT > window);
      total.invalid += Number(!isValid(request));
      total.cost += price(request, previous);
      const returnedTo = pathsIn(reply).filter((path) => mentions(history.slice(0, end), path));
      total.returns += returnedTo.length;
      total.visible += returnedTo.filter((path) => mentions(request, path)).length;
      [previous, sent] = [request, end];
    }
    const [shown, archive] = [new Set(previous.flatMap(piecesOf)), new Set(await strategy.recoverable?.())];
    const removed = history
      .slice(0, sent)
      .flatMap(piecesOf)
      .filter((piece) => !shown.has(piece));
    total.removed += sum(removed.map(count));
    total.recovered += sum(removed.filter((piece) => archive.has(piece)).map(count));
  }
  const { requests, overflows, invalid, cost, summaries, returns, visible, removed, recovered } = total;
  return [
    requests,
    overflows,
    invalid,
    (cost / 1e6).toFixed(2),
    summaries,
    percent(visible / returns),
    percent(recovered / removed),
  ].map(String);
}

const suite: Suite = async () => {
  const conversations = transcripts().map(({ body }) => toNeutral(body.messages));
  for (const window of conversations.length > 0 ? [32_000, 128_000] : []) {
    const rows: string[][] = [];
    for (const [name, start] of Object.entries(strategies))
      rows.push([name, ...(await measure(start, conversations, window))]);
    const head = [
      "Strategy",
      "Requests",
      "Overflow",
      "Invalid",
      "Cost, M",
      "Summaries",
      "Paths visible",
      "Recoverable",
    ];
    printTable(`Outcomes in a window of ${window}`, head, rows);
  }
};

export default suite;
