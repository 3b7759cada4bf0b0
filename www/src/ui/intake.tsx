// The three ways in for a user's data: choosing, dropping and pasting. Each ends in files.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "./parts.tsx";

interface Receiver {
  onFiles(files: File[]): void;
}

export const PASTED = "Pasted text";

export function DropArea({ hint, onFiles, children }: Receiver & { hint: string; children: ComponentChildren }) {
  const [isOver, setOver] = useState(false);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Open button does the same for the keyboard
    <div
      class="view"
      data-drop={isOver ? hint : undefined}
      onDragOver={(event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        setOver(false);
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        onFiles([...event.dataTransfer.files]);
      }}
    >
      {children}
    </div>
  );
}

interface IntakeProps extends Receiver {
  /** What may be pasted, in a sentence. */
  accepts: string;
  multiple?: boolean;
  onSample(): void;
}

export function Intake({ accepts, multiple, onFiles, onSample }: IntakeProps) {
  const picker = useRef<HTMLInputElement>(null);
  const [isPasting, setPasting] = useState(false);
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => picker.current?.click()}>
          {multiple ? "Add files" : "Open file"}
        </button>
        <button type="button" onClick={() => setPasting(true)}>
          Paste
        </button>
        <button type="button" onClick={onSample}>
          Sample
        </button>
      </div>
      <p class="hint">{accepts} You can also drop files on the page.</p>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) onFiles([...input.files]);
          // Lets the same file be chosen again after it was corrected.
          input.value = "";
        }}
      />
      {isPasting && (
        <Dialog title="Paste" onClose={() => setPasting(false)}>
          <form
            method="dialog"
            onSubmit={({ currentTarget }) => onFiles([new File(new FormData(currentTarget).getAll("text"), PASTED)])}
          >
            <p class="hint">{accepts}</p>
            <textarea name="text" class="code" aria-label={PASTED} rows={14} required autofocus spellcheck={false} />
            <button type="submit" class="primary">
              Load
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
