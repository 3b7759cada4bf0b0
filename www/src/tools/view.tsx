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
import { SightCard } from "./sight.tsx";
import type { Shelf, Sight, Workshop } from "./worker.ts";

export function ToolsView() {
  const workshop = useMemo(
    () => wrap<Workshop>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })),
    [],
  );
  const [shelf, setShelf] = useState<Shelf>();
  const [modes, setModes] = useState(DEFAULT_MODES);
  const [sight, setSight] = useState<Sight>();
  const [proposed, propose] = useState<ToolCall>();
  const [isLoading, setLoading] = useState(true);
  const [problem, setProblem] = useState<string>();
  const fail = (error: unknown) => setProblem(messageOf(error));

  async function add(files?: File[]) {
    setLoading(true);
    await workshop.add(files).then(({ shelf, problems }) => {
      if (shelf) setShelf(shelf);
      setProblem(problems.join("\n"));
    }, fail);
    setLoading(false);
  }
  useEffect(() => void add(), []);

  useEffect(() => {
    let isNewest = true;
    workshop.show(optionsOf(modes), modes.request ?? "").then(
      (sight) => isNewest && setSight(sight),
      (error) => isNewest && fail(error),
    );
    return () => {
      isNewest = false;
    };
  }, [shelf, modes]);

  const resources = shelf?.resources ?? [];
  return (
    <DropArea hint="Drop files to add them to the catalog" onFiles={add}>
      <aside>
        <Card title="Catalog">
          <p class="source">
            <strong>{shelf?.isSample === false ? "Your files" : "Sample: a billing team's tools"}</strong>
            {isLoading ? "Reading…" : `${shelf?.isSample ? "Invented · " : ""}${counted(resources.length, "resource")}`}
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
      <div class="content" aria-busy={isLoading || !sight}>
        <Problem text={problem} onDismiss={() => setProblem(undefined)} />
        {shelf && sight && resources.length > 0 ? (
          <>
            <Costs
              shelf={shelf}
              sight={sight}
              onRemove={(resource) => workshop.remove(resource).then(setShelf, fail)}
            />
            <SightCard sight={sight} />
            <div class="pair">
              <Search workshop={workshop} shelf={shelf} sight={sight} onPick={propose} />
              <Caller workshop={workshop} shelf={shelf} sight={sight} proposed={proposed} onSight={setSight} />
            </div>
          </>
        ) : (
          <div class="card">
            {isLoading || !sight ? (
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
