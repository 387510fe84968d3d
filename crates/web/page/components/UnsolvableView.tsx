/** Puzzles that are not ready to be solved, and what to check in them. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lookAlikes, pieceStyle } from "../pieces.js";
import { chooseGoal, toggleAlike } from "../state/edit.js";
import { addressOf } from "../state/images.js";
import type { Picture } from "../state/model.js";
import { go, namedGoals, puzzle, setup, verdict } from "../state/store.js";
import { Board } from "./Board.js";
import { Button, Prompt } from "./controls.js";
import { type Cell, Thumbnail } from "./Tiles.js";

/** A picture's goal starts as a copy of its board, which is no reason to call it solved. */
export function UnorderedView(): JSX.Element {
  const { columns, goal, picture } = setup.value;
  return (
    <>
      <Prompt title="How should it end?">The goal is still the same as your screenshot.</Prompt>
      <Board name="Goal" {...{ columns, picture }} cells={goal.map((face) => ({ face }))} />
      <div class="actions">
        <Button look="primary" onClick={() => go("goal")}>
          Put the picture in order
        </Button>
      </div>
    </>
  );
}

/** A swap of any two tiles would make it solvable, so nothing says where the slip is. */
export function UnsolvableView(): JSX.Element {
  const { columns, board, picture } = setup.value;
  if (picture) return <UnsolvablePicture picture={picture} />;
  const goals = namedGoals.value.filter(({ name }) => verdict.value.reaches.includes(name));
  return (
    <>
      <Prompt title="This board cannot be solved">Check every tile against your game.</Prompt>
      <Board name="Board" {...{ columns, picture }} cells={board.map((face) => ({ face }))} />
      <div class="actions">
        <Button look="primary" onClick={() => go("board")}>
          Correct the board
        </Button>
      </div>
      <p>
        {puzzle.value.rules.wall
          ? `It is ${verdict.value.reason}`
          : "Two swapped tiles are enough, and they could be anywhere."}{" "}
        If the board and the goal are both right, then no moves can solve your game.
      </p>
      <Button onClick={() => go("goal")}>Check the goal</Button>
      {goals.map(({ name, title, goal }) => (
        <div key={name} class="card row">
          <Thumbnail {...{ columns, picture }} faces={goal} />
          <div class="stack">
            <p>Does your game end like this?</p>
            <Button onClick={() => chooseGoal(name)}>My goal is “{title}”</Button>
          </div>
        </div>
      ))}
    </>
  );
}

/** A screenshot is right as it stands, so here the slip is in the goal. */
function UnsolvablePicture({ picture }: { picture: Picture }): JSX.Element {
  const [{ columns, goal }, address] = [setup.value, addressOf(picture.image)];
  const [found, setFound] = useState<{ on: Picture; twins: [string, string] | null } | null>(null);
  useEffect(() => {
    const pieces = goal.filter((face) => face !== null);
    if (address)
      lookAlikes(address, picture, pieces).then(
        (twins) => setFound({ on: picture, twins }),
        console.warn,
      );
  }, [picture, address]);
  const twins = found?.on === picture ? found.twins : undefined;
  const cells = goal.map(
    (face): Cell => ({ face, mark: face && twins?.includes(face) ? "suspect" : undefined }),
  );
  return (
    <>
      <Prompt title="This order cannot be reached">Check every piece, and the gap.</Prompt>
      <Board name="Goal" {...{ columns, cells, picture }} />
      <div class="actions">
        <Button look="primary" onClick={() => go("goal")}>
          Correct the picture
        </Button>
      </div>
      {twins ? (
        <div class="card">
          <p>If you cannot tell these two apart, then either may go in the other’s place.</p>
          <div class="row twins">
            {twins.map((piece) => (
              <div key={piece} style={pieceStyle(picture, piece) ?? {}} />
            ))}
          </div>
          <Button onClick={() => toggleAlike(...twins)}>They are alike</Button>
        </div>
      ) : (
        twins === null && (
          <p>
            Two swapped pieces are enough. If you cannot tell some apart, mark them under Look
            alike.
          </p>
        )
      )}
    </>
  );
}
