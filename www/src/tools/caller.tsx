import type { Remote } from "comlink";
import type { ToolCall } from "contextfold";
import { useEffect, useState } from "preact/hooks";
import { Field } from "../ui/fields.tsx";
import { Card } from "../ui/parts.tsx";
import { Content } from "../ui/rows.tsx";
import { counted, messageOf } from "../ui/words.ts";
import { blankInput, examples } from "./calls.ts";
import type { CountedSurface, Inventory, ToolsWorker } from "./worker.ts";

interface Props {
  worker: Remote<ToolsWorker>;
  inventory: Inventory;
  surface: CountedSurface;
  /** A call to fill in and make. */
  proposed: ToolCall | undefined;
  onSurface(surface: CountedSurface): void;
}

const written = ({ name, input }: ToolCall) => ({ name, input: JSON.stringify(input, null, 2) });

export function Caller({ worker, inventory, surface, proposed, onSurface }: Props) {
  const [edited, setEdited] = useState<ReturnType<typeof written>>();
  const [reply, setReply] = useState<{ text: string; isError: boolean; tokens?: number }>();
  const [isCalling, setCalling] = useState(false);
  const start = (tool = surface.tools[0]) => written({ name: tool?.name ?? "", input: tool ? blankInput(tool) : {} });
  const draft = edited && surface.tools.some(({ name }) => name === edited.name) ? edited : start();

  async function call(next: typeof draft) {
    setEdited(next);
    setCalling(true);
    try {
      const result = await worker.call(next);
      setReply(result);
      onSurface(result.surface);
    } catch (error) {
      setReply({ text: messageOf(error), isError: true });
    }
    setCalling(false);
  }
  useEffect(() => void (proposed && call(written(proposed))), [proposed]);
  useEffect(() => setReply(undefined), [inventory]);

  return (
    <Card title="Call a tool as the model">
      <div class="buttons chips">
        {examples(inventory.resources, surface).map(([label, example]) => (
          <button key={label} type="button" onClick={() => call(written(example))}>
            {label}
          </button>
        ))}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!isCalling) call(draft);
        }}
      >
        <Field label="Tool">
          <select
            value={draft.name}
            onChange={({ currentTarget }) => setEdited(start(surface.tools[currentTarget.selectedIndex]))}
          >
            {surface.tools.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Arguments">
          <textarea
            class="code"
            rows={6}
            spellcheck={false}
            value={draft.input}
            onInput={({ currentTarget }) => setEdited({ ...draft, input: currentTarget.value })}
          />
        </Field>
        <div class="spread">
          <p class="hint">Queries run on the in-page database. Servers and APIs are never contacted.</p>
          <button type="submit" class="primary" aria-disabled={isCalling}>
            {isCalling ? "Calling…" : "Call"}
          </button>
        </div>
      </form>
      {reply && (
        <section aria-label="Result" aria-live="polite">
          <h3>
            {reply.isError ? "Error, as the model would read it" : "Result"}{" "}
            {reply.tokens !== undefined && <small>{counted(reply.tokens, "token")}</small>}
          </h3>
          <Content text={reply.text} />
        </section>
      )}
    </Card>
  );
}
