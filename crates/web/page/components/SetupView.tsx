/** Entering the board and the goal. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import * as edit from "../state/edit.js";
import type { Setup, Side } from "../state/model.js";
import { announce } from "../state/notice.js";
import { placeOf } from "../state/places.js";
import { goalOf, rowsOf, WALL } from "../state/setup.js";
import { go, goalName, namedGoals, reading, setup } from "../state/store.js";
import { toggleWall } from "../state/walls.js";
import { Board } from "./Board.js";
import { groupOf } from "./cells.js";
import { Button, PlacesSwitch, Prompt, Segments, Select, SizeFields } from "./controls.js";
import { PictureButton } from "./PictureButton.js";
import type { Cell } from "./Tiles.js";

type Tool = "swap" | "alike" | "free" | "wall";

const SIDES = [
  ["board", "Board"],
  ["goal", "Goal"],
] as const;
const METRICS = [
  ["single", "Single tiles"],
  ["multi", "Pushes"],
] as const;
const LONGEST = ["Make the picture whole", "Tap each cell where any tile may end."] as const;

function promptFor(side: Side, tool: Tool, isPicture: boolean): readonly [string, string] {
  if (tool === "wall") return ["Put up walls", "Tap a cell to block it or open it."];
  if (side === "board") return ["Set up your board", "Tap two tiles to swap them."];
  if (tool === "alike") return ["Mark look-alikes", "Tap two pieces that look the same."];
  if (tool === "free") return ["Free some cells", LONGEST[1]];
  return [isPicture ? LONGEST[0] : "Set up the goal", "Tap two cells to swap them."];
}

export function SetupView({ side }: { side: Side }): JSX.Element {
  const { columns, picture, board } = setup.value;
  const faces = side === "goal" ? goalOf(setup.value) : board;
  const [chosenTool, setTool] = useState<Tool>("swap");
  // A selection lapses when what it was made on changes.
  const [selection, select] = useState<{ cell: number; on: Setup; side: Side } | null>(null);
  const tools: [Tool, string][] = [["swap", "Swap"]];
  if (side === "goal") tools.push(picture ? ["alike", "Look alike"] : ["free", "Any tile"]);
  if (!picture) tools.push(["wall", "Wall"]);
  const tool = tools.some(([name]) => name === chosenTool) ? chosenTool : "swap";
  const chosen = selection?.on === setup.value && selection.side === side ? selection.cell : null;
  const tap = (cell: number): void => {
    const [first, second] = [faces[chosen ?? cell], faces[cell]];
    select(null);
    if (tool === "wall") toggleWall(cell);
    else if (second === WALL) return;
    else if (tool === "free") edit.toggleFree(cell);
    else if (chosen === cell || (tool === "alike" && !second)) return;
    else if (chosen === null) select({ cell, on: setup.value, side });
    else if (tool === "alike" && first && second) edit.toggleAlike(first, second);
    else {
      edit.swap(side, chosen, cell);
      announce(`Swapped ${first ?? "the gap"} and ${second ?? "the gap"}.`);
    }
  };
  const cells = faces.map(
    (face, cell): Cell => ({
      face,
      group: groupOf(face),
      place: placeOf(face),
      mark: cell === chosen ? "chosen" : undefined,
    }),
  );
  const [title, help] = promptFor(side, tool, picture !== null);
  return (
    <>
      <Prompt title={title} longest={LONGEST}>
        {help}
      </Prompt>
      <Board
        name={side === "board" ? "Board" : "Goal"}
        {...{ columns, cells, picture }}
        onTap={tap}
      />
      <div class="actions">
        <Segments label="Edit" value={side} options={SIDES} onChange={(to) => go(to)} />
        <Button look="primary" onClick={() => go("solve")}>
          Solve it
        </Button>
      </div>
      {tools.length > 1 && (
        <Segments label="Tool" value={tool} options={tools} onChange={setTool} />
      )}
      {reading.value && <Button onClick={() => go("confirm")}>Compare with the screenshot</Button>}
      <Sources side={side} />
      <Settings />
      <PlacesSwitch />
    </>
  );
}

function Sources({ side }: { side: Side }): JSX.Element {
  return (
    <div class="row even">
      <PictureButton look="stacked">Picture</PictureButton>
      <Button look="stacked" icon="keypad" onClick={() => go(`tap ${side}`)}>
        Tap in
      </Button>
      <Button look="stacked" icon="paste" onClick={() => go("paste")}>
        Paste
      </Button>
      <Button look="stacked" icon="shuffle" onClick={() => go("shuffle")}>
        Shuffle
      </Button>
    </div>
  );
}

function Settings(): JSX.Element {
  const [{ board, columns, metric, picture }, rows] = [setup.value, rowsOf(setup.value)];
  const goals = namedGoals.value.map(({ name, title }): [string, string] => [name, title]);
  return (
    <div class="card fields">
      {picture ? (
        <>
          <Button onClick={() => go("crop")}>Crop again</Button>
          <Button onClick={() => edit.resize(columns, rows)}>Drop picture</Button>
        </>
      ) : (
        <>
          <SizeFields columns={columns} rows={rows} onChange={edit.resize} />
          <Select
            label="Goal"
            value={goalName.value ?? "own"}
            options={[...goals, ["own", "My own"]]}
            onChange={(name) => (name === "own" ? go("goal") : edit.chooseGoal(name))}
          />
        </>
      )}
      {!board.includes(WALL) && (
        <>
          <Select label="Count" value={metric} options={METRICS} onChange={edit.count} />
          <p class="aside">A push slides one or more tiles of a line at once.</p>
        </>
      )}
    </div>
  );
}
