/** Over the tiles lies a table of clear buttons that stays still, for fingers, keys and screen readers. */

import type { Direction } from "npuzzle";
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { FREE, inRows, WALL } from "../state/setup.js";
import { type Cell, type Grid, Tiles } from "./Tiles.js";

interface Props extends Grid {
  name: string;
  onTap?: (cell: number) => void;
  /** Where the arrow keys slide tiles, Tab goes to each of these cells instead. */
  movable?: number[];
  /** What goes with the board wherever that is put. */
  children?: ComponentChildren;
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
  wanted: "to be placed",
  finished: "finished",
  chosen: "selected",
  suspect: "check this one",
  unknown: "not entered",
  cursor: "to be entered next",
};

function spoken({ face, mark, isToFill, arrow, group, place }: Cell, isPiece: boolean): string {
  if (mark === "unknown" || mark === "cursor") return SPOKEN_MARKS[mark];
  if (face === WALL) return "wall";
  const name = face === FREE ? "any tile" : isPiece ? `piece ${face}` : face;
  const parts = [
    mark && SPOKEN_MARKS[mark],
    isToFill && "on a place to fill",
    arrow && `slide ${arrow}`,
    group && `alike ${group}`,
    place && `place ${place}`,
  ];
  return [face === null ? "gap" : name, ...parts].filter(Boolean).join(", ");
}

export function Board({ name, onTap, movable, children, ...grid }: Props): JSX.Element {
  const { columns, cells, picture } = grid;
  const [visited, setVisited] = useState(0);
  const stops = movable ?? [Math.min(visited, cells.length - 1)];
  const moveFocus = (event: TargetedKeyboardEvent<HTMLElement>, at: number): void => {
    const [, right, down] = ARROWS[event.key] ?? [];
    if (movable || right === undefined || down === undefined) return;
    event.preventDefault();
    const column = Math.min(columns - 1, Math.max(0, (at % columns) + right));
    const buttons = event.currentTarget.closest("table")?.querySelectorAll("button");
    buttons?.[(Math.floor(at / columns) + down) * columns + column]?.focus();
  };
  return (
    <div class="stage">
      <Tiles {...grid}>
        <table role={movable ? undefined : "grid"} aria-label={name}>
          <tbody>
            {inRows([...cells.entries()], columns).map((row) => (
              <tr key={row[0]?.[0]}>
                {row.map(([at, cell]) => (
                  <td key={at}>
                    <button
                      type="button"
                      aria-label={spoken(cell, picture !== null)}
                      tabIndex={stops.includes(at) ? 0 : -1}
                      onFocus={() => setVisited(at)}
                      onKeyDown={(event) => moveFocus(event, at)}
                      onClick={() => onTap?.(at)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Tiles>
      {children}
    </div>
  );
}
