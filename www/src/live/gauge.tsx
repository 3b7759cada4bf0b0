import type { Explanation } from "contextfold";
import { Shares } from "../ui/parts.tsx";
import { number, WINDOW_SOURCES } from "../ui/words.ts";

export function Gauge({ explanation }: { explanation: Explanation | undefined }) {
  if (!explanation) {
    return (
      <div class="gauge">
        <p class="hint">The gauge fills with each request, and folds when it passes the threshold.</p>
        <div class="shares" />
      </div>
    );
  }
  const { tokens, threshold, contextWindow, windowSource, breakdown } = explanation;
  return (
    <div class="gauge">
      <p>
        <strong>{number(tokens)}</strong> of {number(contextWindow)} tokens
        <small>
          Folds above {number(threshold)}. The window is {WINDOW_SOURCES[windowSource]}.
        </small>
      </p>
      <Shares breakdown={breakdown} full={contextWindow}>
        <span class="mark" style={{ left: `${(100 * threshold) / contextWindow}%` }} />
      </Shares>
    </div>
  );
}
