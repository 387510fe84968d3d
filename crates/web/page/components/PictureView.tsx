/** From a screenshot to a board: crop it, then tap the gap. */

import type { JSX } from "preact";
import { adoptPicture, piecesOf } from "../state/edit.js";
import type { Picture } from "../state/model.js";
import { draft } from "../state/store.js";
import { Board } from "./Board.js";
import { Cropper } from "./Cropper.js";
import { Button, Prompt, SizeFields } from "./controls.js";

type Step = "crop" | "gap";

export function PictureView({ picture, step }: { picture: Picture; step: Step }): JSX.Element {
  const update = (changes: Partial<Picture>, next: Step = step): void => {
    draft.value = { picture: { ...picture, ...changes }, step: next };
  };
  const cancel = (): void => {
    draft.value = null;
  };
  return step === "crop" ? (
    <>
      <Prompt title="Crop to the grid">Drag the corners until the lines meet the tiles.</Prompt>
      <Cropper picture={picture} onChange={(crop) => update({ crop })} />
      <div class="panel" key="crop">
        <div class="fields">
          <SizeFields {...picture} onChange={(columns, rows) => update({ columns, rows })} />
          <Button onClick={cancel}>Cancel</Button>
          <Button look="primary" onClick={() => update({}, "gap")}>
            Next
          </Button>
        </div>
      </div>
    </>
  ) : (
    <>
      <Prompt title="Tap the gap">It is the cell that holds no tile.</Prompt>
      <Board
        name="Pieces"
        columns={picture.columns}
        picture={picture}
        cells={piecesOf(picture).map((face) => ({ face }))}
        onTap={(cell) => adoptPicture(picture, cell)}
      />
      <div class="panel" key="gap">
        <Button icon="back" onClick={() => update({}, "crop")}>
          Back to cropping
        </Button>
      </div>
    </>
  );
}
