/**
 * A board is two layers. The tiles are only to look at, and glide between cells. Over them lies a
 * table of clear buttons that stays still, for fingers, keys and screen readers.
 */

import type { Direction } from "npuzzle";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { gridRatio, pieceStyle } from "../picture.js";
import { type Face, FREE, inRows, type Picture } from "../state/model.js";
import { Icon } from "./Icon.js";

export interface Cell {
  face: Face;
  /** Stays with a tile as it moves. By default it is the cell's number. */
  id?: number | undefined;
  /** `chosen` is a selection, `suspect` a likely slip, and `unknown` is still to be entered. */
  mark?: "home" | "chosen" | "suspect" | "unknown" | "cursor" | undefined;
  arrow?: Direction | undefined;
  /** The letter of its group of look-alikes. */
  group?: string | undefined;
}

interface Props {
  name: string;
  columns: number;
  cells: Cell[];
  picture: Picture | null;
  onTap?: (cell: number) => void;
  /** The arrow keys slide tiles, and so do not move the focus. */
  arrowsSlide?: boolean;
}

/** Each key's direction, and its step in columns and rows. */
export const ARROWS: Record<string, readonly [Direction, number, number]> = {
  ArrowUp: ["up", 0, -1],
  ArrowDown: ["down", 0, 1],
  ArrowLeft: ["left", -1, 0],
  ArrowRight: ["right", 1, 0],
};

const SPOKEN_MARKS = {
  home: "in place",
  chosen: "selected",
  suspect: "check this one",
  unknown: "not entered",
  cursor: "to be entered next",
};

function spoken({ face, mark, arrow, group }: Cell, isPiece: boolean): string {
  if (mark === "unknown" || mark === "cursor") return SPOKEN_MARKS[mark];
  const name = face === FREE ? "any tile" : isPiece ? `piece ${face}` : face;
  const parts = [mark && SPOKEN_MARKS[mark], arrow && `slide ${arrow}`, group && `alike ${group}`];
  return [face === null ? "gap" : name, ...parts].filter(Boolean).join(", ");
}

export function Board({ name, columns, cells, picture, onTap, arrowsSlide }: Props): JSX.Element {
  const rows = cells.length / columns;
  const [visited, setVisited] = useState(0);
  const longest = Math.max(2, ...cells.map(({ face }) => [...(face ?? "")].length));
  const style = {
    "--columns": columns,
    "--rows": rows,
    "--ratio": picture ? gridRatio(picture) : columns / rows,
    "--letters": Math.min(longest, 10),
  };
  const moveFocus = (event: TargetedKeyboardEvent<HTMLElement>, at: number): void => {
    const [, right, down] = ARROWS[event.key] ?? [];
    if (arrowsSlide || right === undefined || down === undefined) return;
    event.preventDefault();
    const column = Math.min(columns - 1, Math.max(0, (at % columns) + right));
    const buttons = event.currentTarget.closest("table")?.querySelectorAll("button");
    buttons?.[(Math.floor(at / columns) + down) * columns + column]?.focus();
  };
  const placed = cells.map((cell, at) => ({ ...cell, at, id: cell.id ?? at }));
  return (
    <div class={picture ? "board pictured" : "board"} style={style}>
      <div class="tiles" aria-hidden="true" key={`${columns}x${rows}`}>
        {placed
          .toSorted((a, b) => a.id - b.id)
          .map((cell) => (
            <Tile key={cell.id} cell={cell} at={cell.at} columns={columns} picture={picture} />
          ))}
        {placed.map(
          ({ at, arrow }) =>
            arrow && (
              <div key={`arrow ${at}`} class="tile above" style={placing(at, columns)}>
                <b class={`arrow ${arrow}`}>
                  <Icon name={arrow} />
                </b>
              </div>
            ),
        )}
      </div>
      <table role={arrowsSlide ? undefined : "grid"} aria-label={name}>
        <tbody>
          {inRows(placed, columns).map((row) => (
            <tr key={row[0]?.at}>
              {row.map((cell) => (
                <td key={cell.at}>
                  <button
                    type="button"
                    aria-label={spoken(cell, picture !== null)}
                    tabIndex={cell.at === Math.min(visited, cells.length - 1) ? 0 : -1}
                    onFocus={() => setVisited(cell.at)}
                    onKeyDown={(event) => moveFocus(event, cell.at)}
                    onClick={() => onTap?.(cell.at)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function placing(at: number, columns: number): { translate: string } {
  return { translate: `${100 * (at % columns)}% ${100 * Math.floor(at / columns)}%` };
}

function Tile(props: { cell: Cell; at: number } & Pick<Props, "columns" | "picture">): JSX.Element {
  const { cell, at, columns, picture } = props;
  const { face, mark, arrow, group } = cell;
  const isHidden = mark === "unknown" || mark === "cursor";
  const kind = isHidden ? "" : face === null ? "gap" : face === FREE ? "free" : "solid";
  const piece = picture && face !== null && kind === "solid" ? pieceStyle(picture, face) : null;
  return (
    <div class={`tile ${kind} ${mark ?? ""} ${arrow ? "moving" : ""}`} style={placing(at, columns)}>
      <div class="face" style={piece ?? {}}>
        {!piece && !isHidden && <span>{face}</span>}
      </div>
      {group && <b class="group">{group}</b>}
    </div>
  );
}
