import { wrap } from "comlink";
import { useEffect, useMemo, useState } from "preact/hooks";
import { DropArea, Intake } from "../ui/intake.tsx";
import { Card, Problem } from "../ui/parts.tsx";
import { counted, messageOf, number } from "../ui/words.ts";
import { TurnChart } from "./chart.tsx";
import { DEFAULT_PRICES, Pricing, Totals } from "./cost.tsx";
import { useReplay } from "./replay.ts";
import { Limits, Tiers } from "./settings.tsx";
import { TurnDetail } from "./turn.tsx";
import type { Point, Replayer, Settings, Source } from "./worker.ts";

export function ConversationView() {
  const replayer = useMemo(
    () => wrap<Replayer>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })),
    [],
  );
  const [source, setSource] = useState<Source>();
  const [settings, setSettings] = useState<Settings>({ tiers: ["stubs", "images", "prune"] });
  const [prices, setPrices] = useState(DEFAULT_PRICES);
  const [chosen, setChosen] = useState<number>();
  const [isReading, setReading] = useState(true);
  const [problem, setProblem] = useState<string>();
  const { points, isReplaying, problem: replayProblem } = useReplay(replayer, source, settings);

  async function open(file?: File) {
    setReading(true);
    try {
      setSource(await replayer.open(file));
      setChosen(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem(`Could not open ${file?.name ?? "the sample"}: ${messageOf(error)}.`);
    }
    setReading(false);
  }
  useEffect(() => void open(), []);

  const last = points.at(-1);
  const isBusy = isReading || isReplaying;
  const isComplete = last?.turn === last?.turns;
  const noteworthy = points.find(({ compaction, error }) => compaction || error);
  const selected = chosen ? points[chosen - 1] : (noteworthy ?? (isComplete ? last : undefined));
  const onFiles = ([file]: File[]) => open(file);

  return (
    <DropArea hint="Drop a transcript to replay it" onFiles={onFiles}>
      <aside>
        <Card title="Transcript">
          <p class="source">
            <strong>{source ? (source.name ?? "Sample: moving money to cents") : "Loading…"}</strong>
            {source && `${source.name ? "" : "Scripted · "}${counted(source.messages, "message")} · ${source.format}`}
          </p>
          {source?.note && <p class="hint warning">{source.note}</p>}
          <Intake
            accepts="A request body or message array for Anthropic, OpenAI, Gemini or the AI SDK, or a log of Claude Code, Codex, Gemini CLI or pi."
            onFiles={onFiles}
            onSample={() => open()}
          />
        </Card>
        <div class="secondary">
          <Limits settings={settings} recorded={source?.model} last={last} onChange={setSettings} />
          <Tiers on={settings.tiers} onChange={(tiers) => setSettings({ ...settings, tiers })} />
          <Pricing prices={prices} onChange={setPrices} />
        </div>
      </aside>
      <div class="content" aria-busy={isBusy}>
        <Problem text={problem} onDismiss={() => setProblem(undefined)} />
        <Problem text={replayProblem} />
        <Totals points={points} prices={prices} />
        <Card title="Tokens per turn" aside={isBusy && <Progress last={last} />}>
          {last?.windowSource === "default" && (
            <p class="hint warning">
              The model is unknown, so a window of {number(last.contextWindow)} is assumed. Set the model or the window
              under Limits.
            </p>
          )}
          <TurnChart points={points} selected={selected?.turn} onSelect={setChosen} />
        </Card>
        {selected && <TurnDetail replayer={replayer} points={points} point={selected} onSelect={setChosen} />}
      </div>
    </DropArea>
  );
}

function Progress({ last }: { last: Point | undefined }) {
  const isUnderWay = last && last.turn < last.turns;
  return (
    <label class="progress">
      {isUnderWay ? `Replaying turn ${number(last.turn)} of ${number(last.turns)}` : "Reading"}
      <progress key={String(isUnderWay)} {...(isUnderWay && { value: last.turn, max: last.turns })} />
    </label>
  );
}
