import type { ArchiveEntry } from "contextfold";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "./answer.ts";
import { Code, Dialog, Problem, Swatch } from "./parts.tsx";
import { describe, type Row } from "./request.ts";
import { brief, counted } from "./words.ts";

const PREVIEW_LENGTH = 200;
const PAGE_LENGTH = 100_000;

interface ExpanderProps {
  colour: string;
  label: string;
  text: string;
  badge?: string | undefined;
  children?: ComponentChildren;
}

/** One line that opens to its whole text, which is laid out only then. */
export function Expander({ colour, label, text, badge, children }: ExpanderProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="row" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Swatch colour={colour} />
        <b>{label}</b>
        {badge && <span class="badge">{badge}</span>}
        <span class="preview">{text.slice(0, PREVIEW_LENGTH)}</span>
        <span class="size">{brief(text.length)} chars</span>
      </summary>
      {isOpen && (children ? <Code>{children}</Code> : <Content text={text} />)}
    </details>
  );
}

/** Only an image's own bytes are ever shown as one: a URL would tell its server about the page. */
export function Content({ text }: { text: string }) {
  const [length, setLength] = useState(PAGE_LENGTH);
  if (/^data:image\/(png|jpeg|gif|webp);base64,/.test(text)) return <img class="attachment" src={text} alt="" />;
  return (
    <Code>
      {text.slice(0, length)}
      {text.length > length && (
        <button type="button" onClick={() => setLength(length * 4)}>
          Show more
        </button>
      )}
    </Code>
  );
}

export function Rows({ rows, onOpen }: { rows: Row[]; onOpen(entry: ArchiveEntry): void }) {
  const linked = ({ text, entries }: Row) =>
    text.split(new RegExp(`(${entries.map(({ id }) => id).join("|")})`)).map((piece) => {
      const entry = entries.find(({ id }) => id === piece);
      if (!entry) return piece;
      return (
        <button key={piece} type="button" class="link" title="Read the original" onClick={() => onOpen(entry)}>
          {piece}
        </button>
      );
    });
  return (
    <ol class="rows">
      {rows.map((row, index) => {
        const stubbed = row.kind === "notes" ? undefined : row.entries[0];
        return (
          <li key={index}>
            <Expander colour={row.kind} label={row.label} text={row.text} badge={stubbed && "stub"}>
              {row.entries.length > 0 ? linked(row) : undefined}
            </Expander>
            {stubbed && (
              <button type="button" class="link" onClick={() => onOpen(stubbed)}>
                Original
              </button>
            )}
          </li>
        );
      })}
    </ol>
  );
}

interface OriginalProps {
  entry: ArchiveEntry;
  restore(id: string): Promise<string>;
  onClose(): void;
}

export function Original({ entry, restore, onClose }: OriginalProps) {
  const { value, problem } = useAnswer(() => restore(entry.id), [entry]);
  return (
    <Dialog title={`Original: ${describe(entry).label}`} onClose={onClose}>
      <p class="hint">
        Archived as <code>{entry.id}</code>, about {counted(entry.tokens, "token")}. The model reads it back with{" "}
        <code>restore_tool_result</code>.
      </p>
      <Problem text={problem} />
      {value !== undefined && <Content text={value} />}
    </Dialog>
  );
}
