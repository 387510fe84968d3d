/** A form for a board as text, where there is no Ctrl+V or a goal goes with it. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { paste } from "../state/paste.js";
import { leave } from "../state/store.js";
import { Button, Prompt } from "./controls.js";

/** What was typed outlasts the screen, in case that is left by mistake. */
const [board, goal] = [signal(""), signal("")];

const PLAIN = { spellcheck: false, autocapitalize: "none", autocomplete: "off" } as const;

export function PasteView(): JSX.Element {
  const [problem, setProblem] = useState<string | null>(null);
  const submit = (): void => {
    const found = paste(board.value, goal.value);
    setProblem(found);
    if (!found) [board.value, goal.value] = ["", ""];
  };
  const fields = [
    { label: "Board", text: board, rows: 4, placeholder: "2 3 4\n1 5 _\n7 6 8" },
    { label: "Goal (optional)", text: goal, rows: 2, placeholder: "As it is now" },
  ];
  return (
    <>
      <Prompt title="Paste a board">Its tiles, a link to it, or a screenshot.</Prompt>
      {fields.map(({ label, text, ...shape }) => (
        <label key={label} class="field">
          {label}
          <textarea
            {...PLAIN}
            {...shape}
            ref={text === board ? focusAtFirst : null}
            value={text.value}
            onInput={(event) => {
              text.value = event.currentTarget.value;
            }}
          />
        </label>
      ))}
      <div class="actions">
        <p class="problem" role="alert">
          {problem}
        </p>
        <Button onClick={leave}>Cancel</Button>
        <Button look="primary" onClick={submit}>
          Use this board
        </Button>
      </div>
      <p class="aside">
        Write the gap as 0, x or _, and a wall as #. For letters, words or repeated tiles, give the
        solved board as the goal, or “sorted”.
      </p>
    </>
  );
}

function focusAtFirst(field: HTMLElement | null): void {
  field?.focus();
}
