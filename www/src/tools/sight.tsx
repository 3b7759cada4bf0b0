import { Card } from "../ui/parts.tsx";
import { Fold } from "../ui/rows.tsx";
import type { Sight } from "./worker.ts";

export function SightCard({ sight: { system, tools, metaTools } }: { sight: Sight }) {
  return (
    <Card title="What the model sees">
      <ol class="rows">
        {system && (
          <li>
            <Fold colour="system" label="System prompt" text={system} />
          </li>
        )}
        {tools.map(({ name, description, inputSchema }) => (
          <li key={name}>
            <Fold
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
