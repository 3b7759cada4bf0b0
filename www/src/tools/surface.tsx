import { Card } from "../ui/parts.tsx";
import { Expander } from "../ui/rows.tsx";
import type { CountedSurface } from "./worker.ts";

export function SurfaceCard({ surface: { system, tools, metaTools } }: { surface: CountedSurface }) {
  return (
    <Card title="What the model sees">
      <ol class="rows">
        {system && (
          <li>
            <Expander colour="system" label="System prompt" text={system} />
          </li>
        )}
        {tools.map(({ name, description, inputSchema }) => (
          <li key={name}>
            <Expander
              colour={metaTools.includes(name) ? "accent" : "tools"}
              label={name}
              text={`${description}\n\n${JSON.stringify(inputSchema, null, 2)}`}
            />
          </li>
        ))}
      </ol>
    </Card>
  );
}
