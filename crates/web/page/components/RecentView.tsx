/** Every puzzle that this browser has kept, the latest first. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { removeImage } from "../state/images.js";
import type { Saved } from "../state/model.js";
import { rowsOf, WALL } from "../state/setup.js";
import * as shelf from "../state/shelf.js";
import { id, leave, reopen, saved } from "../state/store.js";
import { counted } from "./cells.js";
import { Button, Prompt } from "./controls.js";
import { Thumbnail } from "./Tiles.js";

const AT_A_TIME = 12;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Removes a puzzle, and the images that no other needs. */
function forget(name: string, gone: Saved): void {
  shelf.remove(name);
  const kept = JSON.stringify(shelf.all());
  for (const [quoted, image = ""] of JSON.stringify(gone).matchAll(/"image":"(.*?)"/g)) {
    if (!kept.includes(quoted)) removeImage(image).catch(console.warn);
  }
}

export function RecentView(): JSX.Element {
  const [{ count }, show] = useState({ count: AT_A_TIME });
  const puzzles = shelf.all();
  const remove = (name: string, puzzle: Saved): void => {
    if (confirm("Remove this puzzle and its progress for good?")) forget(name, puzzle);
    show({ count });
  };
  return (
    <>
      <Prompt title="Recent puzzles">Each keeps its own progress.</Prompt>
      {puzzles.slice(0, count).map(([name, puzzle]) => (
        <div key={name} class="card row recent">
          <Summary name={name} puzzle={name === id.value ? saved.value : puzzle} />
          {name !== id.value && (
            <Button look="tool" icon="close" label="Remove" onClick={() => remove(name, puzzle)} />
          )}
        </div>
      ))}
      {puzzles.length > count && (
        <Button onClick={() => show({ count: count + AT_A_TIME })}>Show more</Button>
      )}
      <div class="actions">
        <Button icon="back" onClick={leave}>
          Back
        </Button>
      </div>
    </>
  );
}

function Summary({ name, puzzle }: { name: string; puzzle: Saved }): JSX.Element {
  const { setup, made, played, entries } = puzzle.work;
  const isTapping = Object.values(entries).some(
    (it) => it.faces.length % (it.columns * it.rows) > 0,
  );
  const parts = [
    `${setup.columns}x${rowsOf(setup)}`,
    made && `${counted(made.length, "tile")} slid`,
    played > 0 && "solution begun",
    isTapping && "tapping in",
  ];
  // Another tab may have changed it since this list was drawn.
  const open = (): void => reopen(name, shelf.load(name) ?? puzzle);
  return (
    <button type="button" class="row summary" onClick={open}>
      <Thumbnail columns={setup.columns} picture={setup.picture} faces={setup.board} />
      <span class="stack">
        <strong>{parts.filter(Boolean).join(" · ")}</strong>
        <span class="aside">{name === id.value ? "Open now" : WHEN.format(puzzle.time)}</span>
        <span class="spoken">
          {setup.board.map((face) => (face === WALL ? "wall" : (face ?? "gap"))).join(" ")}
        </span>
      </span>
    </button>
  );
}
