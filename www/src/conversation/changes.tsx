// Why a turn was compacted or left alone, and what each tier took out.
import type { ArchiveEntry, Tier } from "contextfold";
import { Swatch } from "../ui/parts.tsx";
import { describe } from "../ui/request.ts";
import { brief, counted, number, TIERS } from "../ui/words.ts";
import type { Detail, Point } from "./worker.ts";

interface Props {
  detail: Detail;
  onOpen(entry: ArchiveEntry): void;
}

function verdict({ compaction, tokens, threshold }: Point): string {
  if (compaction) {
    const limit = compaction.reason === "threshold" ? `the threshold of ${number(threshold)}` : "what the window holds";
    return `At ${number(compaction.before)} tokens the request passed ${limit}, so it was compacted to ${number(compaction.after)}.`;
  }
  return tokens > threshold
    ? `The request is over the threshold of ${number(threshold)} but fits the window, and compacting would not shrink it now.`
    : `The request is under the threshold of ${number(threshold)}, so nothing is compacted.`;
}

export function Changes({ detail: { point, removed }, onOpen }: Props) {
  const takenBy = (tier: Tier | undefined) => removed.filter((entry) => entry.tier === tier);
  const failures = point.events.filter((event) => event.type === "tier_failed");
  return (
    <div class="changes">
      <p>{verdict(point)}</p>
      {takenBy(undefined).length > 0 && (
        <article>
          <h4>Archived on arrival</h4>
          <p class="hint">Too large to send whole, so the model gets its head and tail.</p>
          <Removed entries={takenBy(undefined)} onOpen={onOpen} />
        </article>
      )}
      {point.compaction?.savings.map(({ tier, tokens }) => (
        <article key={tier}>
          <h4>
            {TIERS[tier].name} <span class="saving">−{counted(tokens, "token")}</span>
          </h4>
          <p class="hint">{TIERS[tier].does}</p>
          <Removed entries={takenBy(tier)} onOpen={onOpen} />
        </article>
      ))}
      {failures.map(({ tier, reason }, index) => (
        <p key={index} class="hint">
          {TIERS[tier].name} was not used: {reason}.
        </p>
      ))}
    </div>
  );
}

function Removed({ entries, onOpen }: Pick<Props, "onOpen"> & { entries: Detail["removed"] }) {
  if (entries.length === 0) return <p class="hint">All that it took out was in the archive already.</p>;
  return (
    <ul class="rows removed">
      {entries
        .toSorted((a, b) => b.tokens - a.tokens)
        .map((entry) => (
          <li key={entry.id}>
            <button type="button" class="line" title="Read the original" onClick={() => onOpen(entry)}>
              <Swatch colour={describe(entry).kind} />
              <b>{describe(entry).label}</b>
              <span class="preview">{entry.preview}</span>
              <span class="size">{brief(entry.tokens)} tokens</span>
            </button>
          </li>
        ))}
    </ul>
  );
}
