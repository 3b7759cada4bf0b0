import type { Chart } from "chart.js";
import { useContext, useEffect, useRef } from "preact/hooks";
import { Swatch } from "../ui/parts.tsx";
import { Theme } from "../ui/theme.ts";
import { brief } from "../ui/words.ts";
import { type ChartProps, ceiling, createChart, kindsIn, LINES, plot } from "./plot.ts";

export function TurnChart(props: ChartProps) {
  const { points, selected } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const theme = useContext(Theme);

  useEffect(() => {
    const made = createChart(canvas.current as HTMLCanvasElement, () => latest.current);
    chart.current = made;
    document.fonts.ready.then(() => made.canvas && made.update());
    return () => made.destroy();
  }, [theme]);
  useEffect(() => chart.current && plot(chart.current, points), [points, theme]);
  useEffect(() => chart.current?.draw(), [selected]);

  const offScale = (limit = 0) => limit > ceiling(points) && ` (${brief(limit)}, above the chart)`;
  return (
    <>
      <ul class="legend">
        {LINES.map(({ field, label, tint, shape }) => (
          <li key={field}>
            <Swatch colour={tint} shape={shape} /> {label}
            {field !== "uncompacted" && offScale(points[0]?.[field])}
          </li>
        ))}
        <li>
          <Swatch colour="accent" shape="marker" /> Compaction
        </li>
      </ul>
      <div class="chart">
        <canvas ref={canvas} role="img" aria-label="Tokens per turn, stacked by kind. Each turn's figures follow." />
      </div>
      <ul class="legend">
        {kindsIn(points).map(([kind, label]) => (
          <li key={kind}>
            <Swatch colour={kind} /> {label}
          </li>
        ))}
      </ul>
    </>
  );
}
