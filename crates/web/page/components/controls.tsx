/** Buttons, choices and the prompt. */

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { complain, tell } from "../state/notice.js";
import { showPlaces, showsPlaces } from "../state/places.js";
import { MAX_SIDE } from "../state/setup.js";
import { setup } from "../state/store.js";
import { Icon, type IconName } from "./Icon.js";

interface ButtonProps {
  onClick: () => void;
  children?: ComponentChildren;
  icon?: IconName;
  /** The name of a button whose text, if it has any, says too little. */
  label?: string;
  look?: "primary" | "tool" | "stacked";
  /** It keeps the keyboard's focus, which a natively disabled button would drop. */
  off?: boolean;
}

export function Button({ onClick, children, icon, label, look, off }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      aria-label={label}
      title={label}
      aria-disabled={off}
      onClick={() => off || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange: (value: Value) => void;
}

/** A few choices side by side. */
export function Segments<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  return (
    <fieldset class="segments" aria-label={props.label}>
      {props.options.map(([value, title]) => (
        <button
          type="button"
          key={value}
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {title}
        </button>
      ))}
    </fieldset>
  );
}

export function Select<Value extends string | number>(props: ChoiceProps<Value>): JSX.Element {
  const id = useId();
  const choose = (index: number): void => {
    const option = props.options[index];
    if (option) props.onChange(option[0]);
  };
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={(e) => choose(e.currentTarget.selectedIndex)}>
        {props.options.map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

const SIDES = Array.from({ length: MAX_SIDE - 1 }, (_, n) => [n + 2, String(n + 2)] as const);

export function SizeFields(props: {
  columns: number;
  rows: number;
  onChange: (columns: number, rows: number) => void;
}): JSX.Element {
  const { columns, rows, onChange } = props;
  return (
    <>
      <Select label="Columns" value={columns} options={SIDES} onChange={(n) => onChange(n, rows)} />
      <Select label="Rows" value={rows} options={SIDES} onChange={(n) => onChange(columns, n)} />
    </>
  );
}

/** Only a picture has it. */
export function PlacesSwitch(): JSX.Element | null {
  return (
    setup.value.picture && (
      <label class="switch">
        <input
          type="checkbox"
          checked={showsPlaces.value}
          onChange={(event) => showPlaces(event.currentTarget.checked)}
        />
        Number the pieces
      </label>
    )
  );
}

/** The lines above the board that say what to do. A screen reader reads each change. */
export function Prompt(props: {
  title: string;
  children: ComponentChildren;
  /** It comes before the rest, and stands out. */
  warning?: string | null;
  /** Room is kept for these two lines, so that the board stays still while the text changes. */
  longest?: readonly [string, string];
}): JSX.Element {
  return (
    <div class={props.warning ? "prompt warns" : "prompt"} role="status">
      <h2 tabIndex={-1} data-longest={props.longest?.[0]}>
        <span>{props.title}</span>
      </h2>
      <p data-longest={props.longest?.[1]}>
        <span>
          {props.warning && <strong class="problem">{props.warning} </strong>}
          {props.children}
        </span>
      </p>
    </div>
  );
}

export function focusPrompt(): void {
  document.querySelector<HTMLElement>(".prompt h2")?.focus({ preventScroll: true });
}

/** Hears the keys that are no shortcuts, wherever the focus is, while the component is shown. */
export function useKeys(listener: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      if (!(event.altKey || event.ctrlKey || event.metaKey)) listener(event);
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  });
}

export async function copy(text: string, success: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(success);
  } catch {
    complain(`This browser would not copy. ${otherwise}`);
  }
}
