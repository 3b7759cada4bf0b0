import { useRef } from "preact/hooks";
import { IconButton } from "../ui/icon.tsx";
import { Card, Stat, Swatch } from "../ui/parts.tsx";
import { change, counted, number } from "../ui/words.ts";
import type { CountedSurface, Inventory, Resource } from "./worker.ts";

function about({ kind, members: { length } }: Resource): string {
  if (kind === "mcp") return `MCP server · ${counted(length, "tool")}`;
  if (kind === "connector") return `API · ${counted(length, "action")}`;
  return kind === "database" ? `SQLite · ${counted(length, "table")}` : "Skill";
}

interface Props {
  inventory: Inventory;
  surface: CountedSurface;
  onRemove(resource: Resource): void;
}

export function Costs({ inventory: { resources, eager, progressive }, surface, onRemove }: Props) {
  const list = useRef<HTMLDivElement>(null);
  function remove(resource: Resource) {
    // The button is about to go, and the keyboard's place would go with it.
    list.current?.focus();
    onRemove(resource);
  }
  const largest = Math.max(...resources.flatMap((resource) => [resource.eager, resource.progressive]));
  const bar = (tokens: number, colour: string) => (
    <i style={{ width: `${(100 * tokens) / largest}%`, color: `var(--${colour})` }} />
  );
  return (
    <>
      <dl class="stats">
        <Stat label="Eager" value={number(eager)}>
          tokens in every request
        </Stat>
        <Stat label="Progressive" value={number(progressive)}>
          {change(eager, progressive)}
        </Stat>
        <Stat label="In your modes" value={number(surface.tokens)}>
          tokens, counted with o200k_base
        </Stat>
        <Stat label="Definitions sent" value={number(surface.tools.length)}>
          for {counted(resources.length, "resource")}
        </Stat>
      </dl>
      <Card title="Tokens per resource">
        <div class="scroller" ref={list} tabIndex={-1}>
          <table>
            <thead>
              <tr>
                <th scope="col">Resource</th>
                <td class="bars" />
                <th scope="col">
                  <Swatch colour="tools" /> Eager
                </th>
                <th scope="col">
                  <Swatch colour="accent" /> Progressive
                </th>
                <td />
              </tr>
            </thead>
            <tbody>
              {resources
                .toSorted((a, b) => b.eager - a.eager)
                .map((resource) => (
                  <tr key={`${resource.kind} ${resource.name}`}>
                    <th scope="row">
                      <b>{resource.name}</b> <small>{about(resource)}</small>
                    </th>
                    <td class="bars">
                      {bar(resource.eager, "tools")}
                      {bar(resource.progressive, "accent")}
                    </td>
                    <td>{number(resource.eager)}</td>
                    <td>{number(resource.progressive)}</td>
                    <td>
                      <IconButton icon="close" label={`Remove ${resource.name}`} onClick={() => remove(resource)} />
                    </td>
                  </tr>
                ))}
            </tbody>
          </table>
        </div>
        <p class="hint">Each is measured alone. Resources of one kind share a meta-tool, so together they cost less.</p>
      </Card>
    </>
  );
}
