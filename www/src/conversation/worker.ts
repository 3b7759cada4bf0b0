// Holds the transcript and replays it, away from the page's thread.
import { expose } from "comlink";
import type { ArchiveEntry, Context, ContextEvent, Explanation, FormatName, Tier } from "contextfold";
import {
  contentsOf,
  inspect,
  type Recording,
  readRecording,
  readToolSource,
  replay,
  type Turn,
} from "contextfold/replay";
import { sampleConversation } from "../sample/script.ts";
import { standInLocalSummary, standInSummary } from "../sample/stand-ins.ts";
import { checkSize } from "../ui/files.ts";
import { type Row, rowsOf, textsOf } from "../ui/request.ts";

export interface Source {
  /** Absent for the sample. */
  name: string | undefined;
  format: FormatName;
  model: string | undefined;
  messages: number;
  note: string | undefined;
}

export interface Settings {
  model?: string | undefined;
  contextWindow?: number | undefined;
  maxOutputTokens?: number | undefined;
  /** Those that are on, in order. */
  tiers: Tier[];
}

/** A turn, without what is too heavy to send to the page for all of them. */
export type Point = Omit<Turn, "request" | "context"> & Pick<Explanation, "windowSource"> & { events: ContextEvent[] };

export interface Detail {
  point: Point;
  rows: Row[];
  /** What left the request at this turn. */
  removed: (ArchiveEntry & { preview: string })[];
  json: string;
}

interface Run {
  context?: Context;
  turns: { point: Point; request: Turn["request"]; archived: number }[];
}

const REPORT_EVERY = { ms: 150, turns: 200 };

let loaded: { recording: Recording; texts: Set<string> };
let run: Run = { turns: [] };

async function read(file: File): Promise<Recording> {
  checkSize(file);
  const text = await file.text();
  if (readToolSource(text)) throw new Error("it holds tool definitions, which belong in the Tools view");
  return readRecording(text);
}

const api = {
  /** Takes a file, or else the sample. What was loaded stays unless this one is sound. */
  async open(file?: File): Promise<Source> {
    const recording = file ? await read(file) : readRecording(JSON.stringify(sampleConversation()));
    await inspect(recording);
    const { model, messages } = contentsOf(recording);
    if (messages.every(({ role }) => role === "assistant" || role === "system"))
      throw new Error("it has no message for a model to answer");
    run = { turns: [], context: run.context };
    loaded = { recording, texts: textsOf(recording) };
    return { name: file?.name, format: recording.format, model, messages: messages.length, note: recording.note };
  },

  /** Reports the turns in batches, until it ends or another replay begins. */
  async replay({ tiers, ...limits }: Settings, report: (points: Point[]) => void): Promise<void> {
    run.context?.dispose();
    const own: Run = { turns: [] };
    run = own;
    const events: ContextEvent[] = [];
    const batch: Point[] = [];
    let reported = performance.now();
    const turns = replay(loaded.recording, {
      ...limits,
      compaction: { tiers },
      summarize: tiers.includes("summary") && standInSummary,
      summarizeLocally: tiers.includes("local") ? standInLocalSummary : undefined,
      onEvent: (event) => events.push(event),
    });
    for await (const { request, context, ...turn } of turns) {
      if (run !== own) return context.dispose();
      const point = { ...turn, windowSource: context.explain().windowSource, events: events.splice(0) };
      own.context = context;
      own.turns.push({ point, request, archived: context.archived().length });
      batch.push(point);
      const isDue = performance.now() - reported >= REPORT_EVERY.ms || batch.length === REPORT_EVERY.turns;
      if (!isDue && turn.turn < turn.turns) continue;
      await report(batch.splice(0));
      if (run !== own) return context.dispose();
      reported = performance.now();
    }
  },

  async detail(turn: number): Promise<Detail | undefined> {
    const { context, turns } = run;
    const found = turns[turn - 1];
    if (!context || !found) return undefined;
    const { point, request: body, archived } = found;
    const archive = context.archived();
    const removed = archive.slice(turns[turn - 2]?.archived ?? 0, archived).map(async (entry) => {
      return { ...entry, preview: (await context.restore(entry.id)).slice(0, 160) };
    });
    return {
      point,
      rows: body ? rowsOf({ format: loaded.recording.format, body }, loaded.texts, archive) : [],
      removed: await Promise.all(removed),
      json: JSON.stringify(body ?? null, null, 2),
    };
  },

  restore: async (id: string): Promise<string> => (await run.context?.restore(id)) ?? "",
};

export type Replayer = typeof api;
expose(api);
