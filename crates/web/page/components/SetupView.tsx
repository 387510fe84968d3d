/** Entering the board and the goal. */

import type { JSX, TargetedEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { openPicture } from "../picture.js";
import * as edit from "../state/edit.js";
import { open } from "../state/game.js";
import { FREE, type Side } from "../state/model.js";
import { draft, setup, side } from "../state/store.js";
import { running, stop } from "../state/worker.js";
import { Board, type Cell } from "./Board.js";
import { groupOf } from "./cells.js";
import { Button, Prompt, Segments, Select, SizeFields } from "./controls.js";
import { PasteDialog, ShuffleDialog } from "./dialogs.js";
import { TapInView } from "./TapInView.js";

type Tool = "swap" | "alike" | "free";

const SIDES = [
  ["board", "Board"],
  ["goal", "Goal"],
] as const;
const METRICS = [
  ["single", "Single tiles"],
  ["multi", "Pushes"],
] as const;

function promptFor(which: Side, tool: Tool, isPicture: boolean): [string, string] {
  if (which === "board") return ["Set up your board", "Tap two tiles to swap them."];
  if (tool === "alike") return ["Mark look-alikes", "Tap two pieces that look the same."];
  if (tool === "free") return ["Free some cells", "Tap each cell where any tile may end."];
  return isPicture
    ? ["Make the picture whole", "Tap two pieces to swap them, the gap too."]
    : ["Set up the goal", "Tap two tiles to swap them."];
}

export function SetupView(): JSX.Element {
  const { columns, picture } = setup.value;
  const [which, faces] = [side.value, setup.value[side.value]];
  const [overlay, setOverlay] = useState<"tap" | "paste" | "shuffle" | null>(null);
  const [goalTool, setTool] = useState<Tool>("swap");
  // A selection lapses when what it was made on changes.
  const [selection, select] = useState<{ cell: number; on: unknown; side: Side } | null>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const close = (): void => setOverlay(null);
  if (overlay === "tap") return <TapInView onClose={close} />;

  const tools: [Tool, string][] = [
    ["swap", "Swap"],
    picture ? ["alike", "Look alike"] : ["free", "Any tile"],
  ];
  const tool = which === "goal" && tools.some(([name]) => name === goalTool) ? goalTool : "swap";
  const chosen = selection?.on === setup.value && selection.side === which ? selection.cell : null;
  const tap = (cell: number): void => {
    const [first, second] = [faces[chosen ?? cell], faces[cell]];
    if (tool === "free") edit.toggleFree(cell);
    else if (tool === "alike" && (!first || !second || second === FREE)) select(null);
    else if (chosen === null) select({ cell, on: setup.value, side: which });
    else if (chosen === cell) select(null);
    else if (tool === "alike" && first && second) edit.toggleAlike(first, second);
    else edit.swap(which, chosen, cell);
  };
  const cells = faces.map(
    (face, cell): Cell => ({
      face,
      group: groupOf(face),
      mark: cell === chosen ? "chosen" : undefined,
    }),
  );
  const [title, help] = promptFor(which, tool, picture !== null);
  const show = (next: Side): void => {
    side.value = next;
  };
  const choose = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    if (input.files?.[0]) void openPicture(input.files[0]);
    input.value = "";
  };
  return (
    <>
      <Prompt title={title}>{help}</Prompt>
      <Board
        name={which === "board" ? "Board" : "Goal"}
        {...{ columns, cells, picture }}
        onTap={tap}
      />
      <div class="panel">
        <div class="row">
          <Segments label="Edit" value={which} options={SIDES} onChange={show} />
          <Button icon="undo" label="Undo" off={!edit.past.value.length} onClick={edit.undo} />
          <Button look="primary" onClick={() => open("solve")}>
            Solve it
          </Button>
        </div>
        {which === "goal" && (
          <Segments label="Tool" value={tool} options={tools} onChange={setTool} />
        )}
        {running.value?.kind === "scramble" && (
          <div class="card row spread">
            <p role="status">Shuffling…</p>
            <Button onClick={stop}>Stop</Button>
          </div>
        )}
        <div class="row even">
          <Button look="stacked" icon="picture" onClick={() => chooser.current?.click()}>
            Picture
          </Button>
          <Button look="stacked" icon="keypad" onClick={() => setOverlay("tap")}>
            Tap in
          </Button>
          <Button look="stacked" icon="paste" onClick={() => setOverlay("paste")}>
            Paste
          </Button>
          <Button look="stacked" icon="shuffle" onClick={() => setOverlay("shuffle")}>
            Shuffle
          </Button>
        </div>
        <input ref={chooser} type="file" accept="image/*" hidden onChange={choose} />
        <Settings />
      </div>
      {overlay === "paste" && <PasteDialog onClose={close} />}
      {overlay === "shuffle" && <ShuffleDialog onClose={close} />}
    </>
  );
}

function Settings(): JSX.Element {
  const { columns, board, metric, picture } = setup.value;
  const rows = board.length / columns;
  const goals = edit.namedGoals.value.map(({ name, title }): [string, string] => [name, title]);
  const chooseGoal = (name: string): void => {
    edit.chooseGoal(name);
    if (name === "own") side.value = "goal";
  };
  const recrop = (): void => {
    draft.value = picture && { picture, step: "crop" };
  };
  return (
    <div class="card fields">
      {picture ? (
        <>
          <Button onClick={recrop}>Crop again</Button>
          <Button onClick={() => edit.resize(columns, rows)}>Drop picture</Button>
        </>
      ) : (
        <>
          <SizeFields columns={columns} rows={rows} onChange={edit.resize} />
          <Select
            label="Goal"
            value={edit.goalName.value ?? "own"}
            options={[...goals, ["own", "My own"]]}
            onChange={chooseGoal}
          />
        </>
      )}
      <Select
        label="Count"
        value={metric}
        options={METRICS}
        onChange={(m) => edit.change({ metric: m })}
      />
      <p class="aside">A push slides one or more tiles of a line at once.</p>
    </div>
  );
}
