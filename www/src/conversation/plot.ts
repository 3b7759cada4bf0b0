// Draws the turns with Chart.js.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  type ChartDataset,
  LinearScale,
  LineController,
  LineElement,
  type Plugin,
  PointElement,
  Tooltip,
} from "chart.js";
import { colour } from "../ui/theme.ts";
import { brief, KINDS, number } from "../ui/words.ts";
import type { Point } from "./worker.ts";

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);
Chart.defaults.font.family = '"Inter Variable", system-ui, sans-serif';

export interface ChartProps {
  points: Point[];
  selected: number | undefined;
  onSelect(turn: number): void;
}

const WIDEST_BAR = 56;

export const LINES = [
  { field: "uncompacted", label: "Without compaction", tint: "text", shape: "solid" },
  { field: "threshold", label: "Threshold", tint: "threshold", shape: "dashes" },
  { field: "contextWindow", label: "Window", tint: "danger", shape: "dashes" },
] as const;

export const kindsIn = (points: Point[]) =>
  KINDS.filter(([kind]) => points.some(({ breakdown }) => breakdown[kind] > 0));

/** The top of the scale. A far threshold or window, or a history many times its size, would flatten the bars. */
export function ceiling(points: Point[]): number {
  const { turn, turns, uncompacted = 0, threshold = 0, contextWindow = 0 } = points.at(-1) ?? {};
  if (turn === turns && uncompacted < threshold / 4) return 1.2 * uncompacted;
  const highest = Math.max(threshold, Math.min(uncompacted, contextWindow * 1.6));
  return 1.04 * (contextWindow <= highest * 2.1 ? Math.max(highest, contextWindow) : highest);
}

export function plot(chart: Chart, points: Point[]): void {
  const labels = Array.from({ length: points[0]?.turns ?? 0 }, (_, index) => index + 1);
  const bars = kindsIn(points).map(
    ([kind, label]): ChartDataset<"bar"> => ({
      type: "bar",
      label,
      data: points.map(({ breakdown, error }) => (error ? 0 : breakdown[kind])),
      backgroundColor: colour(kind),
      categoryPercentage: 1,
      barPercentage: chart.width / labels.length > 6 ? 0.8 : 1,
      maxBarThickness: WIDEST_BAR,
      order: 1,
    }),
  );
  const lines = LINES.map(
    ({ field, label, tint, shape }): ChartDataset<"line"> => ({
      type: "line",
      label,
      stack: field,
      data: points.map((point) => point[field]),
      borderColor: colour(tint),
      backgroundColor: colour(tint),
      borderDash: shape === "dashes" ? [5, 4] : [],
      borderWidth: 1.5,
      pointRadius: points.length === 1 ? 3 : 0,
      pointHoverRadius: 0,
    }),
  );
  chart.data = { labels, datasets: [...bars, ...lines] };
  Object.assign(chart.options.scales?.y ?? {}, { max: ceiling(points) || 100_000 });
  chart.update();
}

/** `props` gives the newest, since the chart outlives a render. */
export const createChart = (canvas: HTMLCanvasElement, props: () => ChartProps): Chart =>
  new Chart(canvas, configure(props));

function configure(props: () => ChartProps): ChartConfiguration {
  const [muted, grid, accent, danger] = [colour("muted"), colour("line"), colour("accent"), colour("danger")];
  /** Shades the selected turn, and marks each one that was compacted or cannot fit. */
  const marks: Plugin = {
    id: "marks",
    beforeDatasetsDraw({ ctx, chartArea: { top, height, width }, scales: { x } }) {
      const { points, selected } = props();
      if (!x) return;
      const band = Math.min(Math.max(3, width / (points[0]?.turns ?? 1)), WIDEST_BAR + 16);
      ctx.save();
      for (const { turn, error } of points.filter((point) => point.compaction || point.error)) {
        ctx.fillStyle = error ? danger : accent;
        ctx.fill(new Path2D(`M${x.getPixelForValue(turn - 1)} ${top - 2} l-4 -7 h8 z`));
      }
      ctx.fillStyle = accent;
      ctx.globalAlpha = 0.16;
      if (selected) ctx.fillRect(x.getPixelForValue(selected - 1) - band / 2, top, band, height);
      ctx.restore();
    },
  };
  return {
    type: "bar",
    data: { datasets: [] },
    plugins: [marks],
    options: {
      animation: false,
      layout: { padding: { top: 10 } },
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      onClick: (_, [hit]) => hit && props().onSelect(hit.index + 1),
      scales: {
        x: {
          stacked: true,
          grid: { display: false },
          border: { color: grid },
          ticks: { color: muted, maxRotation: 0, autoSkipPadding: 48 },
        },
        y: {
          stacked: true,
          min: 0,
          grid: { color: grid },
          border: { display: false },
          ticks: {
            color: muted,
            maxTicksLimit: 7,
            precision: 0,
            includeBounds: false,
            callback: (value) => brief(Number(value)),
          },
        },
      },
      plugins: {
        tooltip: {
          position: "nearest",
          padding: 10,
          boxPadding: 4,
          filter: ({ raw, dataset }) => Number(raw) > 0 && !("borderDash" in dataset && dataset.borderDash?.length),
          callbacks: {
            title: ([item]) => `Turn ${item?.label}`,
            label: ({ dataset, raw }) => `${dataset.label}: ${number(Number(raw))}`,
          },
        },
      },
    },
  };
}
