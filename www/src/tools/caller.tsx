import type { Remote } from "comlink";
import type { ToolCall } from "contextfold";
import { useEffect, useState } from "preact/hooks";
import { Field } from "../ui/fields.tsx";
import { Card } from "../ui/parts.tsx";
import { Content } from "../ui/rows.tsx";
import { counted, messageOf } from "../ui/words.ts";
import { blank, examples } from "./calls.ts";
import type { Shelf, Sight, Workshop } from "./worker.ts";

interface Props {
  workshop: Remote<Workshop>;
  shelf: Shelf;
  sight: Sight;
  /** A call to fill in and make. */
  proposed: ToolCall | undefined;
  onSight(sight: Sight): void;
}

const written = ({ name, input }: ToolCall) => ({ name, input: JSON.stringify(input, null, 2) });

export function Caller({ workshop, shelf, sight, proposed, onSight }: Props) {
  const [edited, setDraft] = useState<ReturnType<typeof written>>();
  const [reply, setReply] = useState<{ text: string; isError: boolean; tokens?: number }>();
  const [isCalling, setCalling] = useState(false);
  const start = (tool = sight.tools[0]) => written({ name: tool?.name ?? "", input: tool ? blank(tool) : {} });
  const draft = edited && sight.tools.some(({ name }) => name === edited.name) ? edited : start();

  async function call(next: typeof draft) {
    setDraft(next);
    setCalling(true);
    try {
      const result = await workshop.call(next);
      setReply(result);
      onSight(result.sight);
    } catch (error) {
      setReply({ text: messageOf(error), isError: true });
    }
    setCalling(false);
  }
  useEffect(() => void (proposed && call(written(proposed))), [proposed]);
  useEffect(() => setReply(undefined), [shelf]);

  return (
    <Card title="Call a tool as the model">
      <div class="buttons chips">
        {examples(shelf.resources, sight).map(([label, example]) => (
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
            onChange={({ currentTarget }) => setDraft(start(sight.tools[currentTarget.selectedIndex]))}
          >
            {sight.tools.map(({ name }) => (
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
            onInput={({ currentTarget }) => setDraft({ ...draft, input: currentTarget.value })}
          />
        </Field>
        <div class="mode">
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
