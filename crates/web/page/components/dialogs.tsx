import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { goalName, paste, shuffle } from "../state/edit.js";
import { lengthText } from "./cells.js";
import { Button, Dialog } from "./controls.js";

interface Props {
  onClose: () => void;
}

const LEVELS = [
  ["Easy", 6],
  ["Medium", 14],
  ["Hard", 22],
  ["Fully mixed", undefined],
] as const;

export function ShuffleDialog({ onClose }: Props): JSX.Element {
  const choose = (distance: number | undefined): void => {
    shuffle(distance);
    onClose();
  };
  return (
    <Dialog title="Shuffle" onClose={onClose}>
      <div class="levels">
        {LEVELS.map(([title, distance]) => (
          <Button key={title} onClick={() => choose(distance)}>
            {title}{" "}
            <span class="aside">
              {distance ? `exactly ${lengthText(distance)}` : "any solvable board"}
            </span>
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

export function PasteDialog({ onClose }: Props): JSX.Element {
  const [board, setBoard] = useState("");
  const [goal, setGoal] = useState<string>(goalName.value?.replace("blank-last", "") ?? "");
  const [problem, setProblem] = useState<string | null>(null);
  const submit = (): void => {
    const found = paste(board, goal);
    setProblem(found);
    if (!found) onClose();
  };
  const plain = { spellcheck: false, autocapitalize: "none", autocomplete: "off" } as const;
  return (
    <Dialog title="Paste a board" onClose={onClose}>
      <label class="field">
        Board
        <textarea
          {...plain}
          rows={4}
          placeholder={"2 3 4\n1 5 _\n7 6 8"}
          value={board}
          onInput={(event) => setBoard(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        Goal (optional)
        <textarea
          {...plain}
          rows={2}
          value={goal}
          onInput={(event) => setGoal(event.currentTarget.value)}
        />
      </label>
      <p class="aside">
        Write the gap as 0, x or _. For letters, words or repeated tiles, give the solved board as
        the goal, or “sorted”. You can paste a screenshot here too.
      </p>
      <p class="problem" role="alert">
        {problem}
      </p>
      <Button look="primary" onClick={submit}>
        Use this board
      </Button>
    </Dialog>
  );
}
