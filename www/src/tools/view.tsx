import { wrap } from "comlink";
import type { ToolCall } from "contextfold";
import { useEffect, useMemo, useState } from "preact/hooks";
import { DropArea, Intake } from "../ui/intake.tsx";
import { Card, Empty, Problem } from "../ui/parts.tsx";
import { counted, messageOf } from "../ui/words.ts";
import { Caller } from "./caller.tsx";
import { Costs } from "./costs.tsx";
import { DEFAULT_MODES, Modes, optionsOf } from "./modes.tsx";
import { Search } from "./search.tsx";
import { SurfaceCard } from "./surface.tsx";
import type { CountedSurface, Inventory, ToolsWorker } from "./worker.ts";

export function ToolsView() {
  const worker = useMemo(
    () => wrap<ToolsWorker>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })),
    [],
  );
  const [inventory, setInventory] = useState<Inventory>();
  const [modes, setModes] = useState(DEFAULT_MODES);
  const [surface, setSurface] = useState<CountedSurface>();
  const [proposed, propose] = useState<ToolCall>();
  const [isLoading, setLoading] = useState(true);
  const [problem, setProblem] = useState<string>();
  const fail = (error: unknown) => setProblem(messageOf(error));

  async function add(files?: File[]) {
    setLoading(true);
    await worker.add(files).then(({ inventory, problems }) => {
      if (inventory) setInventory(inventory);
      setProblem(problems.join("\n"));
    }, fail);
    setLoading(false);
  }
  useEffect(() => void add(), []);

  useEffect(() => {
    let isNewest = true;
    worker.show(optionsOf(modes), modes.request ?? "").then(
      (surface) => isNewest && setSurface(surface),
      (error) => isNewest && fail(error),
    );
    return () => {
      isNewest = false;
    };
  }, [inventory, modes]);

  const resources = inventory?.resources ?? [];
  return (
    <DropArea hint="Drop files to add them to the catalog" onFiles={add}>
      <aside>
        <Card title="Catalog">
          <p class="source">
            <strong>{inventory?.isSample === false ? "Your files" : "Sample: a billing team's tools"}</strong>
            {isLoading
              ? "Reading…"
              : `${inventory?.isSample ? "Invented · " : ""}${counted(resources.length, "resource")}`}
          </p>
          <Intake
            accepts="MCP tool lists, OpenAPI documents, SKILL.md files, and SQLite files or .sql scripts."
            multiple
            onFiles={add}
            onSample={() => add()}
          />
        </Card>
        <div class="secondary">
          <Modes modes={modes} onChange={setModes} />
        </div>
      </aside>
      <div class="content" aria-busy={isLoading || !surface}>
        <Problem text={problem} onDismiss={() => setProblem(undefined)} />
        {inventory && surface && resources.length > 0 ? (
          <>
            <Costs
              inventory={inventory}
              surface={surface}
              onRemove={(resource) => worker.remove(resource).then(setInventory, fail)}
            />
            <SurfaceCard surface={surface} />
            <div class="pair">
              <Search worker={worker} inventory={inventory} surface={surface} onPick={propose} />
              <Caller
                worker={worker}
                inventory={inventory}
                surface={surface}
                proposed={proposed}
                onSurface={setSurface}
              />
            </div>
          </>
        ) : (
          <div class="card">
            {isLoading || !surface ? (
              <Empty title="Reading the catalog…" />
            ) : (
              <Empty title="The catalog is empty">Add a file to see what its tools cost, or load the sample.</Empty>
            )}
          </div>
        )}
      </div>
    </DropArea>
  );
}
