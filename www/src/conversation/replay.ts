import { proxy, type Remote } from "comlink";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../ui/words.ts";
import type { Point, Replayer, Settings, Source } from "./worker.ts";

/** Long enough that a number is not replayed digit by digit. */
const TYPING_PAUSE_MS = 150;

interface Progress {
  source?: Source;
  /** The settings of a replay that has ended. */
  finished?: Settings;
  points: Point[];
  problem?: string;
}

/** Replays the open transcript whenever it or the settings change. Old turns stay until new ones arrive. */
export function useReplay(replayer: Remote<Replayer>, source: Source | undefined, settings: Settings) {
  const [progress, setProgress] = useState<Progress>({ points: [] });
  useEffect(() => {
    if (!source) return;
    let isNewest = true;
    let points: Point[] = [];
    const show = (rest?: Partial<Progress>) => isNewest && setProgress({ source, points, ...rest });
    const report = (batch: Point[]) => {
      points = points.concat(batch);
      show();
    };
    const timer = setTimeout(() => {
      replayer.replay(settings, proxy(report)).then(
        () => show({ finished: settings }),
        (error) => show({ finished: settings, points: [], problem: `Could not replay: ${messageOf(error)}.` }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      isNewest = false;
      clearTimeout(timer);
    };
  }, [source, settings]);

  const { points, problem, finished }: Progress = progress.source === source ? progress : { points: [] };
  return { points, problem, isReplaying: source !== undefined && finished !== settings };
}
