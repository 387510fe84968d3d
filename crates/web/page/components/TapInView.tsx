/** Copying a board from a game, one tile after another. */

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { pieceStyle } from "../pieces.js";
import * as state from "../state/entry.js";
import type { Entry, Picture, Side } from "../state/model.js";
import { isSame, numbered, WALL } from "../state/setup.js";
import { leave, setup } from "../state/store.js";
import { Board } from "./Board.js";
import { Button, focusPrompt, Prompt, SizeFields, useKeys } from "./controls.js";
import type { Cell } from "./Tiles.js";

/** With more numbers than this, a key for each would not fit on a phone. */
const MOST_KEYS = 25;

export function TapInView({ side }: { side: Side }): JSX.Element {
  const entry = state.entryFor(side);
  const [{ columns, rows, faces }, keys] = [entry, state.keysOf(entry)];
  const picture = state.isOfThisSize(entry) ? setup.value.picture : null;
  const [next, isFull] = [faces.length, faces.length === keys.length];
  useEffect(() => state.dropTyped, []);
  useKeys((event) => pressKey(event, state.entryFor(side)));
  const cells = keys.map((_, cell): Cell => {
    if (cell === next) return { face: state.typed.value, mark: "cursor" };
    return { face: faces[cell] ?? null, mark: cell > next ? "unknown" : undefined };
  });
  const place = `Row ${Math.floor(next / columns) + 1}, column ${(next % columns) + 1}`;
  const help = `Tap or type the ${side}’s tiles, row by row.`;
  const tiles = keys.filter((face) => face !== WALL);
  const hasDigits = tiles.length > MOST_KEYS && !picture && isSame(tiles, numbered(tiles.length));
  return (
    <>
      <Prompt title={isFull ? "That is all of them" : place} longest={["Row 10, column 10", help]}>
        {isFull ? "Check them, then press Done." : help}
      </Prompt>
      <Board name="Entered so far" {...{ columns, cells, picture }}>
        {side === "board" && (
          <div class="sizes">
            <SizeFields
              {...{ columns, rows }}
              onChange={(columns, rows) => state.enter(entry, { columns, rows, faces: [] })}
            />
          </div>
        )}
      </Board>
      {hasDigits ? <Digits entry={entry} /> : <Keys entry={entry} picture={picture} />}
      <div class="actions">
        <Button icon="close" label="Close" onClick={leave} />
        <Button
          icon="delete"
          label="Delete"
          off={next === 0 && !state.typed.value}
          onClick={() => state.erase(entry)}
        />
        <Button off={next === 0} onClick={() => state.enter(entry, { faces: [] })}>
          Clear
        </Button>
        <Button look="primary" off={!isFull} onClick={() => state.finish(entry)}>
          Done
        </Button>
      </div>
    </>
  );
}

function pressKey(event: KeyboardEvent, entry: Entry): void {
  const { key, target } = event;
  const isEnd = key === "Enter" || key === " ";
  if (isEnd && target instanceof Element && target.matches("button, select")) return;
  if (key === "Enter" && entry.faces.length === state.keysOf(entry).length) state.finish(entry);
  else if (key === "Backspace") state.erase(entry);
  else if (isEnd || key.length === 1) state.type(entry, isEnd ? " " : key);
  else return;
  event.preventDefault();
  // The space after a number must not press the button that was tapped last.
  focusPrompt();
}

function Keys({ entry, picture }: { entry: Entry; picture: Picture | null }): JSX.Element {
  const keys = state.keysOf(entry);
  // Of several keys with one label, the first ones are used up first.
  const isUsed = (id: number): boolean => {
    const isTwin = (face: unknown): boolean => face === keys[id];
    return keys.slice(0, id).filter(isTwin).length < entry.faces.filter(isTwin).length;
  };
  const isWide = keys.some((face) => (face?.length ?? 0) > 3);
  return (
    <fieldset class={isWide ? "keypad wide" : "keypad"} aria-label="Tiles">
      {keys.map((face, id) => {
        if (face === WALL) return null;
        const piece = picture && face ? pieceStyle(picture, face) : null;
        return (
          <button
            type="button"
            key={`${id} ${face}`}
            class="button"
            style={piece ?? {}}
            aria-label={piece ? `piece ${face}` : undefined}
            aria-disabled={isUsed(id)}
            onClick={() => isUsed(id) || state.put(entry, face)}
          >
            {!piece && (face ?? "Gap")}
          </button>
        );
      })}
    </fieldset>
  );
}

function Digits({ entry }: { entry: Entry }): JSX.Element {
  return (
    <fieldset class="keypad digits" aria-label="Digits">
      {[..."12345_67890 "].map((key) => (
        <Button
          key={key}
          off={key === " " && !state.typed.value}
          onClick={() => state.type(entry, key)}
        >
          {key === "_" ? "Gap" : key === " " ? "OK" : key}
        </Button>
      ))}
    </fieldset>
  );
}
