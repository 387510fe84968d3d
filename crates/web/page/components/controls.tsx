/** Buttons, choices and dialogs. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { MAX_SIDE } from "../state/model.js";
import { complain, tell } from "../state/store.js";
import { Icon, type IconName } from "./Icon.js";

interface ButtonProps {
  onClick: () => void;
  children?: ComponentChildren;
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  look?: "primary" | "quiet" | "stacked";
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

/** The line above the board that says what to do. A screen reader reads each change. */
export function Prompt(props: {
  title: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="prompt" role="status">
      <h2 tabIndex={-1}>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

/** Open for as long as it is drawn. Escape calls `onClose` too. */
export function Dialog(props: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("textarea, .button:not(.quiet)")?.focus();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <div class="row spread">
        <h2>{props.title}</h2>
        <Button look="quiet" icon="close" label="Close" onClick={props.onClose} />
      </div>
      {props.children}
    </dialog>
  );
}

export async function copy(text: string, success: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(success);
  } catch {
    complain(`This browser would not copy. ${otherwise}`);
  }
}
