import type { DisclosureOptions } from "contextfold";
import { EAGER } from "contextfold/replay";
import { Field, Switch } from "../ui/fields.tsx";
import { Card } from "../ui/parts.tsx";

const SETTINGS = [
  ["mcp_tool_mode", "MCP"],
  ["connector_tool_mode", "APIs"],
  ["database_tool_mode", "Databases"],
  ["skill_tool_mode", "Skills"],
] as const;

interface Choices {
  eager: (typeof SETTINGS)[number][0][];
  /** The user's request, when tools are to be selected for one. */
  request?: string | undefined;
}

export const DEFAULT_MODES: Choices = { eager: [] };

export function optionsOf({ eager, request }: Choices): DisclosureOptions {
  const settings = request ? eager : ([...eager, "react_tool_selection_threshold"] as const);
  return Object.fromEntries(settings.map((setting) => [setting, EAGER[setting]]));
}

export function Modes({ modes, onChange }: { modes: Choices; onChange(modes: Choices): void }) {
  return (
    <Card title="Modes">
      {SETTINGS.map(([setting, label]) => (
        <div key={setting} class="spread">
          {label}
          <Switch
            label={label}
            value={modes.eager.includes(setting) ? "eager" : "progressive"}
            options={[
              ["progressive", "Progressive"],
              ["eager", "Eager"],
            ]}
            onChange={(mode) => {
              const others = modes.eager.filter((each) => each !== setting);
              onChange({ ...modes, eager: mode === "eager" ? [...others, setting] : others });
            }}
          />
        </div>
      ))}
      <Field label="Select tools for a request">
        <input
          placeholder="Refund the last payment"
          onInput={({ currentTarget }) => onChange({ ...modes, request: currentTarget.value.trim() })}
        />
      </Field>
      <p class="hint">
        With a request and many eager tools, only the best matches are sent. The model loads others with{" "}
        <code>request_tools</code>.
      </p>
    </Card>
  );
}
