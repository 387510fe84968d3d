/** Why no moves reach the goal, and the slips that most often cause that. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { mostAlike } from "../picture.js";
import { chooseGoal, namedGoals, swap, toggleAlike } from "../state/edit.js";
import { open } from "../state/game.js";
import { setup, side, verdict } from "../state/store.js";
import { Board, type Cell } from "./Board.js";
import { Button, Prompt } from "./controls.js";

export function UnsolvableView(): JSX.Element {
  const { columns, board, goal, picture } = setup.value;
  const { swapCells, reaches, reason } = verdict.value;
  const [twins, setTwins] = useState<[string, string] | null>(null);
  useEffect(() => {
    const pieces = board.filter((face) => face !== null);
    if (picture) void mostAlike(picture, pieces).then(setTwins);
  }, [picture, board]);

  // A screenshot is right as it stands, so there the slip is in the goal.
  const cells = (picture ? goal : board).map((face, cell): Cell => {
    const isSuspect = picture ? face !== null && twins?.includes(face) : swapCells?.includes(cell);
    return { face, mark: isSuspect ? "suspect" : undefined };
  });
  const names = swapCells?.map((cell) => board[cell]).join(" and ");
  const editAgain = (): void => {
    side.value = picture ? "goal" : "board";
    open("setup");
  };
  return (
    <>
      <Prompt title="This board cannot be solved">
        Half of all arrangements never reach the goal.
      </Prompt>
      <Board name={picture ? "Goal" : "Board"} {...{ columns, cells, picture }} />
      <div class="panel">
        {picture && twins && (
          <div class="card">
            <p>Most likely two pieces were taken for each other. The marked two look most alike.</p>
            <div class="row even">
              <Button onClick={() => swap("goal", goal.indexOf(twins[0]), goal.indexOf(twins[1]))}>
                Swap them
              </Button>
              <Button look="primary" onClick={() => toggleAlike(...twins)}>
                They are alike
              </Button>
            </div>
          </div>
        )}
        {!picture && swapCells && (
          <div class="card">
            <p>
              Most likely two tiles were mixed up, such as {names}. Check them against your game.
            </p>
            <Button look="primary" onClick={() => swap("board", ...swapCells)}>
              Swap {names}
            </Button>
          </div>
        )}
        {namedGoals.value
          .filter(({ name }) => reaches.includes(name))
          .map(({ name, title }) => (
            <Button key={name} onClick={() => chooseGoal(name)}>
              My goal is “{title}”
            </Button>
          ))}
        <Button icon="back" onClick={editAgain}>
          Edit it myself
        </Button>
        {!picture && (
          <details class="aside">
            <summary>The proof</summary>
            <p>It is {reason}</p>
          </details>
        )}
      </div>
    </>
  );
}
