// The small pieces that every view is made of.
import type { Breakdown } from "contextfold";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { IconButton } from "./icon.tsx";
import { KINDS, number } from "./words.ts";

interface Parent {
  children?: ComponentChildren;
}

export function Card({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Stat({ label, value, children }: Parent & { label: string; value: string }) {
  return (
    <div class="stat">
      <dt>{label}</dt>
      <dd>
        <strong>{value}</strong>
        <span>{children}</span>
      </dd>
    </div>
  );
}

export function Problem({ text, onDismiss }: { text: string | undefined; onDismiss?: () => void }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (onDismiss) element.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  if (!text) return null;
  return (
    <div class="problem" ref={element}>
      <p role="alert">{text}</p>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

export function Empty({ title, children }: Parent & { title: string }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Dialog({ title, onClose, children }: Parent & { title: string; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

/** Text that may be long, in a box that the keyboard can scroll. */
export function Code({ children }: Parent) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not focus a scrolling box by itself
  return <pre tabIndex={0}>{children}</pre>;
}

export function Swatch({ colour, shape = "box" }: { colour: string; shape?: "box" | "solid" | "dashes" | "marker" }) {
  return <i class={`swatch ${shape}`} style={{ color: `var(--${colour})` }} />;
}

/** A request's tokens by kind, as a bar that `full` tokens would fill, and as a list. */
export function Shares({ breakdown, full, children }: Parent & { breakdown: Breakdown; full: number }) {
  const kinds = KINDS.filter(([kind]) => breakdown[kind] > 0);
  return (
    <>
      <div class="shares">
        {kinds.map(([kind]) => (
          <i key={kind} style={{ width: `${(100 * breakdown[kind]) / full}%`, color: `var(--${kind})` }} />
        ))}
        {children}
      </div>
      <ul class="legend">
        {kinds.map(([kind, label]) => (
          <li key={kind}>
            <Swatch colour={kind} /> {label} <b>{number(breakdown[kind])}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
