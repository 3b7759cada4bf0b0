import type { Remote } from "comlink";
import type { ArchiveEntry } from "contextfold";
import { useState } from "preact/hooks";
import { useAnswer } from "../ui/answer.ts";
import { Switch } from "../ui/fields.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Card, Problem, Shares } from "../ui/parts.tsx";
import { Content, Original, Rows } from "../ui/rows.tsx";
import { number } from "../ui/words.ts";
import { Changes } from "./changes.tsx";
import type { Point, Replayer } from "./worker.ts";

interface Props {
  replayer: Remote<Replayer>;
  points: Point[];
  point: Point;
  onSelect(turn: number): void;
}

export function TurnDetail({ replayer, points, point, onSelect }: Props) {
  const { turn, turns } = point;
  const { value: detail } = useAnswer(() => replayer.detail(turn), [point]);
  const [entry, setEntry] = useState<ArchiveEntry>();
  const [form, setForm] = useState<"parts" | "json">("parts");
  const compacted = points.filter(({ compaction }) => compaction).map((each) => each.turn);
  const next = compacted.find((each) => each > turn) ?? compacted[0];

  const stepper = (
    <div class="stepper">
      <IconButton icon="left" label="Previous turn" disabled={turn === 1} onClick={() => onSelect(turn - 1)} />
      <input
        type="range"
        aria-label="Turn"
        min={1}
        max={points.length}
        value={turn}
        onInput={({ currentTarget }) => onSelect(currentTarget.valueAsNumber)}
      />
      <IconButton icon="right" label="Next turn" disabled={turn === points.length} onClick={() => onSelect(turn + 1)} />
      <button type="button" disabled={!next} onClick={() => next && onSelect(next)}>
        Next compaction
      </button>
    </div>
  );
  return (
    <Card title={`Turn ${number(turn)} of ${number(turns)}`} aside={stepper}>
      {point.error ? (
        <Problem text={`This turn cannot be sent: ${point.error}`} />
      ) : (
        <>
          <Shares breakdown={point.breakdown} full={point.tokens} />
          <div class="columns">
            <section aria-label="What changed">
              <header>
                <h3>What changed</h3>
              </header>
              {detail && <Changes detail={detail} onOpen={setEntry} />}
            </section>
            <section aria-label="What the model gets">
              <header>
                <h3>
                  What the model gets <small>{number(point.tokens)} tokens</small>
                </h3>
                <Switch
                  label="Show the request as"
                  value={form}
                  options={[
                    ["parts", "Parts"],
                    ["json", "JSON"],
                  ]}
                  onChange={setForm}
                />
              </header>
              {detail &&
                (form === "json" ? <Content text={detail.json} /> : <Rows rows={detail.rows} onOpen={setEntry} />)}
            </section>
          </div>
        </>
      )}
      {entry && <Original entry={entry} restore={(id) => replayer.restore(id)} onClose={() => setEntry(undefined)} />}
    </Card>
  );
}
