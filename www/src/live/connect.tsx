import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../ui/answer.ts";
import { Field, NumberField } from "../ui/fields.tsx";
import { Card, Problem } from "../ui/parts.tsx";
import { messageOf } from "../ui/words.ts";
import { browserSummarizer, type Connection, chatUrl, endpoint, SUMMARY_STYLE, scripted } from "./models.ts";

const SUMMARIZER_NOTES = {
  available: "The browser's Summarizer shortens long old messages.",
  downloadable: "The browser's Summarizer must download its model first.",
  downloading: "The browser's Summarizer is still downloading its model.",
  unavailable: "This browser has no Summarizer.",
};

interface Props {
  connection: Connection | undefined;
  onConnect(connection: Connection): Promise<void>;
  onDisconnect(): void;
}

export function Connect({ connection, onConnect, onDisconnect }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [contextWindow, setWindow] = useState<number | undefined>(32_000);
  const [problem, setProblem] = useState<string>();
  const summarizer = useAnswer(() => globalThis.Summarizer?.availability(SUMMARY_STYLE), []).value ?? "unavailable";

  const read = (name: string) => String(new FormData(form.current ?? undefined).get(name) ?? "").trim();
  async function connect(make: () => Connection) {
    try {
      await onConnect({ ...make(), summarizeLocally: read("local") ? browserSummarizer() : undefined });
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  const input = (name: string) => form.current?.elements.namedItem(name) as HTMLInputElement;
  // Disconnecting removes the button that had the keyboard's place.
  useEffect(() => connection && (() => input("url")?.focus()), [Boolean(connection)]);
  function disconnect() {
    input("key").value = "";
    onDisconnect();
  }
  const remote = (): Connection => ({
    model: { id: read("model"), contextWindow, call: endpoint(chatUrl(read("url")), read("key")) },
    hasTools: Boolean(read("tools")),
    summarize: read("summary") ? undefined : false,
  });

  return (
    <Card title="Model" aside={connection && <span class="badge good">{connection.cue ? "scripted" : "ready"}</span>}>
      <form
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          connect(remote);
        }}
      >
        <fieldset hidden={Boolean(connection)}>
          <Field label="Base URL, OpenAI-compatible">
            <input name="url" required inputMode="url" placeholder="https://…/v1" spellcheck={false} />
          </Field>
          <Field label="Model id">
            <input name="model" required spellcheck={false} />
          </Field>
          <Field label="API key, if it needs one">
            <input name="key" type="password" autocomplete="off" />
          </Field>
          <p class="hint">The key stays in this tab's memory, and goes only to that URL.</p>
          <NumberField label="Window" min={1000} value={contextWindow} placeholder="The model's" onChange={setWindow} />
          <p class="hint">A small window folds sooner.</p>
          <label class="check">
            <input name="tools" type="checkbox" defaultChecked /> Sample project's tools
          </label>
          <label class="check">
            <input name="summary" type="checkbox" defaultChecked /> Model writes summaries
          </label>
          <label class="check">
            <input
              key={summarizer}
              name="local"
              type="checkbox"
              disabled={summarizer === "unavailable"}
              defaultChecked={summarizer === "available"}
            />
            On-device summaries
          </label>
          <p class="hint">{SUMMARIZER_NOTES[summarizer]}</p>
          <Problem text={problem} />
          <div class="buttons">
            <button type="submit" class="primary">
              Connect
            </button>
            <button type="button" onClick={() => connect(() => scripted(contextWindow, Boolean(read("summary"))))}>
              Try a script
            </button>
          </div>
        </fieldset>
        {connection && (
          <>
            <p class="source">
              <strong>{connection.cue ? "A scripted model" : connection.model.id}</strong>
              {connection.cue
                ? "Its replies and summaries are canned. The compaction is real."
                : chatUrl(read("url")).href}
            </p>
            <button type="button" onClick={disconnect}>
              Disconnect
            </button>
          </>
        )}
      </form>
    </Card>
  );
}
