import type { Remote } from "comlink";
import type { ToolCall } from "contextfold";
import { useState } from "preact/hooks";
import { useAnswer } from "../ui/answer.ts";
import { Card, Empty } from "../ui/parts.tsx";
import { discovery } from "./calls.ts";
import type { CountedSurface, Inventory, ToolsWorker } from "./worker.ts";

interface Props {
  worker: Remote<ToolsWorker>;
  inventory: Inventory;
  surface: CountedSurface;
  onPick(call: ToolCall): void;
}

export function Search({ worker, inventory, surface, onPick }: Props) {
  const [query, setQuery] = useState("");
  const { value: hits = [] } = useAnswer(() => worker.search(query), [query, inventory]);
  return (
    <Card title="Search">
      <input
        type="search"
        aria-label="Search the catalog"
        placeholder="What should the tool do?"
        onInput={({ currentTarget }) => setQuery(currentTarget.value.trim())}
      />
      {query && hits.length > 0 ? (
        <ol class="rows hits">
          {hits.map(({ kind, resource, name, description }) => {
            const call = discovery(kind, resource, name);
            return (
              <li key={`${kind} ${resource} ${name}`}>
                <div>
                  <b>{name}</b> <small>{resource}</small>
                  <p class="hint">{description}</p>
                </div>
                {surface.metaTools.includes(call.name) && (
                  <button type="button" class="link" aria-label={`Discover ${name}`} onClick={() => onPick(call)}>
                    Discover
                  </button>
                )}
              </li>
            );
          })}
        </ol>
      ) : (
        <Empty title={query ? "Nothing matches" : "Find a tool as the model would"}>
          {query ? "Try other words." : "By name, or by what it does."}
        </Empty>
      )}
    </Card>
  );
}
