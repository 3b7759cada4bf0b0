import type { Tier } from "contextfold";
import { useState } from "preact/hooks";
import { Field, NumberField } from "../ui/fields.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Card } from "../ui/parts.tsx";
import { number, TIERS, WINDOW_SOURCES } from "../ui/words.ts";
import type { Point, Settings } from "./worker.ts";

const SUGGESTED_MODELS = [
  "claude-sonnet-4-5",
  "claude-opus-4-6",
  "claude-haiku-4-5",
  "gpt-5",
  "gpt-4.1",
  "gpt-4o",
  "gemini-2.5-pro",
];

/** The other tiers need no model, and always run. */
const NEEDS_MODEL: Tier[] = ["summary", "local"];

interface LimitsProps {
  settings: Settings;
  /** The model that the transcript names. */
  recorded: string | undefined;
  last: Point | undefined;
  onChange(settings: Settings): void;
}

export function Limits({ settings, recorded, last, onChange }: LimitsProps) {
  return (
    <Card title="Limits">
      <Field label="Model">
        <input
          list="models"
          placeholder={recorded ?? "Any model id"}
          spellcheck={false}
          onInput={({ currentTarget }) => onChange({ ...settings, model: currentTarget.value.trim() || undefined })}
        />
      </Field>
      <datalist id="models">
        {SUGGESTED_MODELS.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <div class="fields">
        <NumberField
          label="Window"
          min={1000}
          value={settings.contextWindow}
          placeholder={last && last.windowSource !== "host" ? number(last.contextWindow) : undefined}
          onChange={(contextWindow) => onChange({ ...settings, contextWindow })}
        />
        <NumberField
          label="Output limit"
          min={1}
          value={settings.maxOutputTokens}
          placeholder="As recorded"
          onChange={(maxOutputTokens) => onChange({ ...settings, maxOutputTokens })}
        />
      </div>
      {last && (
        <p class="hint">
          Compacts above {number(last.threshold)} tokens. The window is {WINDOW_SOURCES[last.windowSource]}.
        </p>
      )}
    </Card>
  );
}

export function Tiers({ on, onChange }: { on: Tier[]; onChange(tiers: Tier[]): void }) {
  const [order, setOrder] = useState(Object.keys(TIERS) as Tier[]);
  const move = (from: number, to: number) => {
    const moved = order.toSpliced(from, 1).toSpliced(to, 0, order[from] as Tier);
    setOrder(moved);
    onChange(moved.filter((tier) => on.includes(tier)));
  };
  return (
    <Card title="Tiers, in order">
      <ol class="tiers">
        {order.map((tier, at) => {
          const { name, does } = TIERS[tier];
          const isOptional = NEEDS_MODEL.includes(tier);
          return (
            <li key={tier}>
              <label class="check" title={does}>
                <input
                  type="checkbox"
                  checked={on.includes(tier)}
                  disabled={!isOptional}
                  onChange={() => onChange(order.filter((each) => on.includes(each) !== (each === tier)))}
                />
                {name} <small>{isOptional ? "stand-in" : "always on"}</small>
              </label>
              <IconButton
                icon="up"
                label={`Run ${name} earlier`}
                disabled={at === 0}
                onClick={() => move(at, at - 1)}
              />
              <IconButton
                icon="down"
                label={`Run ${name} later`}
                disabled={at === order.length - 1}
                onClick={() => move(at, at + 1)}
              />
            </li>
          );
        })}
      </ol>
      <p class="hint">A replay calls no model, so summaries are placeholder text. Live writes real ones.</p>
    </Card>
  );
}
