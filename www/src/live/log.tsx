import type { ContextEvent } from "contextfold";
import { contentsOf } from "contextfold/replay";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Message } from "../sample/script.ts";
import { describe } from "../ui/request.ts";
import { Expander } from "../ui/rows.tsx";
import { number, TIERS } from "../ui/words.ts";

/** A reader this close to the end is kept there as the log grows. */
const FOLLOW_WITHIN_PX = 80;

export function Log({ items, isBusy }: { items: (Message | ContextEvent)[]; isBusy: boolean }) {
  const box = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [items.length, isBusy]);
  return (
    <div
      class="log"
      role="log"
      aria-label="Messages"
      ref={box}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOW_WITHIN_PX;
      }}
    >
      {items.map((item, index) =>
        "role" in item ? <Said key={index} message={item} /> : <Notice key={index} event={item} />,
      )}
      {isBusy && <p class="working">Working…</p>}
    </div>
  );
}

function Said({ message }: { message: Message }) {
  const parts = contentsOf({ format: "openai-chat", body: { messages: [message] } }).messages[0]?.parts ?? [];
  return parts.map((part, index) => {
    const { label, kind } = describe({ role: message.role, ...part });
    if (kind !== "user" && kind !== "assistant")
      return <Expander key={index} colour={kind} label={label} text={part.text} />;
    return (
      <p key={index} class={`bubble ${kind}`}>
        {part.text}
      </p>
    );
  });
}

function Notice({ event }: { event: ContextEvent }) {
  const text = tell(event);
  return text ? <p class={`notice ${event.type}`}>{text}</p> : null;
}

function tell(event: ContextEvent): string | undefined {
  switch (event.type) {
    case "compaction":
      return `Folded from ${number(event.before)} to ${number(event.after)} tokens: ${event.tiers.map((tier) => TIERS[tier].name).join(", ")}`;
    case "result_archived":
      return `A result of ${number(event.tokens)} tokens was archived; the model gets its head and tail`;
    case "tier_failed":
      return `${TIERS[event.tier].name} was not used: ${event.reason}`;
    case "retry":
      return `Trying again: ${event.reason}`;
    case "limit_learned":
      return event.contextWindow ? `The server's window is ${number(event.contextWindow)} tokens` : undefined;
    default:
      return undefined;
  }
}
