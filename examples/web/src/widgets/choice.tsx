import "./choice.css";

import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  legend: string;
  options: { value: T; label: string; id?: string }[];
  value: T | null;
  onChange: (value: T) => void;
  disabled?: boolean;
}

/** Radio buttons in a row. */
export function Choice<T>({ legend, options, value, onChange, disabled }: Props<T>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choice" disabled={disabled}>
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            id={option.id}
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>{option.label}</span>
        </label>
      ))}
    </fieldset>
  );
}
