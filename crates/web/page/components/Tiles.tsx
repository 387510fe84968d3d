/** A board as it is seen. Its tiles glide between cells. */

import type { Direction } from "npuzzle";
import type { ComponentChildren, JSX } from "preact";
import { gridRatio, pieceStyle } from "../pieces.js";
import type { Face, Picture } from "../state/model.js";
import { FREE, WALL } from "../state/setup.js";
import { Icon } from "./Icon.js";

export interface Cell {
  face: Face;
  /** Stays with a tile as it moves. By default it is the cell's number. */
  id?: number | undefined;
  /**
   * `chosen` is a selection, `suspect` a likely slip, and `unknown` is still to be entered. The stage
   * in hand places the `wanted` tiles, and earlier ones have placed the `finished`.
   */
  mark?: "home" | "chosen" | "suspect" | "unknown" | "cursor" | "wanted" | "finished" | undefined;
  /** The stage in hand fills this cell. */
  isToFill?: boolean | undefined;
  arrow?: Direction | undefined;
  /** The letter of its group of look-alikes. */
  group?: string | undefined;
  /** The number of the place where a piece belongs. */
  place?: number | undefined;
}

export interface Grid {
  columns: number;
  cells: Cell[];
  picture: Picture | null;
  /** Each cell shows its own part of this, with its face as a small label. */
  screenshot?: Picture | undefined;
}

export function Tiles(props: Grid & { children?: ComponentChildren }): JSX.Element {
  const { columns, cells, picture, screenshot, children } = props;
  const image = screenshot ?? picture;
  const rows = cells.length / columns;
  const longest = Math.max(2, ...cells.map(({ face }) => [...(face ?? "")].length));
  const style = {
    "--columns": columns,
    "--rows": rows,
    "--ratio": image ? gridRatio(image) : columns / rows,
    "--letters": Math.min(longest, 10),
  };
  const placed = cells.map((cell, at) => {
    const translate = `${100 * (at % columns)}% ${100 * Math.floor(at / columns)}%`;
    return { ...cell, id: cell.id ?? at, at, translate };
  });
  return (
    <div class={image ? "board pictured" : "board"} style={style}>
      <div class="tiles" aria-hidden="true" key={`${columns}x${rows}`}>
        {placed
          .toSorted((a, b) => a.id - b.id)
          .map((cell) => (
            <Tile key={cell.id} {...cell} {...{ picture, screenshot }} />
          ))}
        {placed.map(
          ({ translate, isToFill }) =>
            isToFill && (
              <div key={`fill ${translate}`} class="tile to-fill" style={{ translate }} />
            ),
        )}
        {placed.map(
          ({ translate, arrow }) =>
            arrow && (
              <div key={translate} class="tile above" style={{ translate }}>
                <b class={`arrow ${arrow}`}>
                  <Icon name={arrow} />
                </b>
              </div>
            ),
        )}
      </div>
      {children}
    </div>
  );
}

const KINDS = new Map<Face, string>([
  [null, "gap"],
  [FREE, "free"],
  [WALL, "wall"],
]);

type TileProps = Cell & Pick<Grid, "picture" | "screenshot"> & { at: number; translate: string };

function Tile(props: TileProps): JSX.Element {
  const { face, mark, arrow, group, place, at, translate, picture, screenshot } = props;
  const isOpen = mark === "unknown" || mark === "cursor";
  const own = isOpen ? "" : (KINDS.get(face) ?? "solid");
  const kind = screenshot ? "solid" : own;
  const [image, part] = screenshot ? [screenshot, String(at + 1)] : [picture, face];
  const piece = image && part !== null && kind === "solid" ? pieceStyle(image, part) : null;
  const label = screenshot ? (face ?? "gap") : place;
  return (
    <div class={`tile ${kind} ${mark ?? ""} ${arrow ? "moving" : ""}`} style={{ translate }}>
      <div class="face" style={piece ?? {}}>
        {!piece && face !== WALL && <span>{face}</span>}
      </div>
      {group && <b class="group">{group}</b>}
      {label && <b class="label">{label}</b>}
    </div>
  );
}

/** A small board that is only to look at. */
export function Thumbnail(props: Omit<Grid, "cells"> & { faces: Face[] }): JSX.Element {
  return (
    <div class="thumbnail">
      <Tiles {...props} cells={props.faces.map((face) => ({ face }))} />
    </div>
  );
}
