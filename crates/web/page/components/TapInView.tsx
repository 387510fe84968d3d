/** Copying a board from a game, one tap for each cell. Nothing changes until the last. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pieceStyle } from "../picture.js";
import { change } from "../state/edit.js";
import { compareFaces } from "../state/model.js";
import { setup, side } from "../state/store.js";
import { Board, type Cell } from "./Board.js";
import { Button, Prompt } from "./controls.js";

export function TapInView({ onClose }: { onClose: () => void }): JSX.Element {
  const { columns, picture } = setup.value;
  const which = side.value;
  const keys = setup.value[which].toSorted(compareFaces).map((face, id) => ({ face, id }));
  const [tapped, setTapped] = useState<number[]>([]);
  const cells = keys.map((_, cell): Cell => {
    const mark = cell === tapped.length ? "cursor" : cell > tapped.length ? "unknown" : undefined;
    return { face: keys[tapped[cell] ?? -1]?.face ?? null, mark };
  });
  const press = (id: number): void => {
    if (tapped.includes(id)) return;
    const next = [...tapped, id];
    const left = keys.filter((key) => !next.includes(key.id));
    setTapped(next);
    if (left.length > 1) return;
    change({ [which]: [...next.map((key) => keys[key]?.face ?? null), left[0]?.face ?? null] });
    onClose();
  };
  const [row, column] = [Math.floor(tapped.length / columns) + 1, (tapped.length % columns) + 1];
  return (
    <>
      <Prompt title={`What is in row ${row}, column ${column}?`}>
        Tap the {which}’s tiles in reading order.
      </Prompt>
      <div class="shrunk">
        <Board name="Entered so far" {...{ columns, cells, picture }} />
      </div>
      <div class="panel">
        <fieldset class={keys.length > 36 ? "keypad dense" : "keypad"} aria-label="Tiles">
          {keys.map(({ face, id }) => (
            <button
              type="button"
              key={id}
              class="button"
              style={picture && face ? pieceStyle(picture, face) : {}}
              aria-label={picture && face ? `piece ${face}` : undefined}
              aria-disabled={tapped.includes(id)}
              onClick={() => press(id)}
            >
              {face === null ? "Gap" : !picture && face}
            </button>
          ))}
        </fieldset>
        <div class="row even">
          <Button onClick={onClose}>Cancel</Button>
          <Button icon="undo" off={!tapped.length} onClick={() => setTapped(tapped.slice(0, -1))}>
            Back
          </Button>
        </div>
      </div>
    </>
  );
}
