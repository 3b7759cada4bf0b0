import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface NumberFieldProps {
  label: string;
  value: number | undefined;
  placeholder?: string | undefined;
  min: number;
  step?: "any";
  onChange(value: number | undefined): void;
}

/** Reports only valid values, and an empty field as `undefined`. What is half typed stays as it is. */
export function NumberField({ label, value, onChange, ...rest }: NumberFieldProps) {
  return (
    <Field label={label}>
      <input
        type="number"
        max={1e9}
        defaultValue={value}
        {...rest}
        onInput={({ currentTarget: input }) => {
          if (input.validity.valid) onChange(input.value === "" ? undefined : input.valueAsNumber);
        }}
        onChange={({ currentTarget: input }) => input.reportValidity()}
      />
    </Field>
  );
}

interface SwitchProps<Value> {
  label: string;
  value: Value;
  options: [value: NoInfer<Value>, label: string][];
  onChange(value: NoInfer<Value>): void;
}

export function Switch<Value extends string>({ label, value, options, onChange }: SwitchProps<Value>) {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}
