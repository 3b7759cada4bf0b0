import { proxy, wrap } from "comlink";
import { useEffect, useMemo, useState } from "preact/hooks";
import { DropArea, Intake } from "../ui/intake.tsx";
import { Card, Problem } from "../ui/parts.tsx";
import { counted, messageOf, number } from "../ui/words.ts";
import { TurnChart } from "./chart.tsx";
import { DEFAULT_PRICES, Pricing, Totals } from "./cost.tsx";
import { Limits, Tiers } from "./settings.tsx";
import { TurnDetail } from "./turn.tsx";
import type { Point, Replayer, Settings, Source } from "./worker.ts";

/** Long enough that a number is not replayed digit by digit. */
const TYPING_PAUSE_MS = 150;

export function ConversationView() {
  const replayer = useMemo(
    () => wrap<Replayer>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })),
    [],
  );
  const [source, setSource] = useState<Source>();
  const [settings, setSettings] = useState<Settings>({ tiers: ["stubs", "images", "prune"] });
  const [prices, setPrices] = useState(DEFAULT_PRICES);
  const [points, setPoints] = useState<Point[]>([]);
  const [chosen, setChosen] = useState<number>();
  const [activity, setActivity] = useState<"reading" | "replaying">();
  const [problem, setProblem] = useState<string>();

  async function open(file?: File) {
    setActivity("reading");
    try {
      setSource(await replayer.open(file));
      setPoints([]);
      setChosen(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem(`Could not open ${file?.name ?? "the sample"}: ${messageOf(error)}.`);
      setActivity(undefined);
    }
  }
  useEffect(() => void open(), []);

  useEffect(() => {
    if (!source) return;
    let isNewest = true;
    let sofar: Point[] = [];
    const report = (batch: Point[]) => {
      sofar = sofar.concat(batch);
      if (isNewest) setPoints(sofar);
    };
    setActivity("replaying");
    const timer = setTimeout(async () => {
      await replayer.replay(settings, proxy(report)).catch((error) => {
        if (!isNewest) return;
        setProblem(`Could not replay: ${messageOf(error)}.`);
        setPoints([]);
      });
      if (isNewest) setActivity(undefined);
    }, TYPING_PAUSE_MS);
    return () => {
      isNewest = false;
      clearTimeout(timer);
    };
  }, [source, settings]);

  const last = points.at(-1);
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
          <Intake
            accepts="A request body, message array or JSON Lines log, from Anthropic, OpenAI, Gemini or the AI SDK."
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
      <div class="content" aria-busy={Boolean(activity) || !isComplete}>
        <Problem text={problem} onDismiss={() => setProblem(undefined)} />
        <Totals points={points} prices={prices} />
        <Card title="Tokens per turn" aside={(activity || !isComplete) && <Progress last={last} />}>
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
