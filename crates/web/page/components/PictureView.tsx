/** From a screenshot to a board: crop it, then tap the gap. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Picture } from "../state/model.js";
import { chooseGap, piecesOf, recrop, regrid } from "../state/picture.js";
import { go, leave } from "../state/store.js";
import { Board } from "./Board.js";
import { Cropper } from "./Cropper.js";
import { Button, Prompt, SizeFields } from "./controls.js";

export function CropView({ picture }: { picture: Picture }): JSX.Element {
  // The whole of a phone's screenshot would be too small to work on.
  const [isZoomed, setZoomed] = useState(picture.ratio < 0.75);
  return (
    <>
      <Prompt title="Crop to the grid">Drag the corners until the lines meet the tiles.</Prompt>
      <Cropper {...{ picture, isZoomed }} onChange={(crop) => recrop(picture, crop)} />
      <div class="row end">
        <SizeFields {...picture} onChange={(columns, rows) => regrid(picture, columns, rows)} />
        <Button onClick={() => setZoomed(!isZoomed)}>{isZoomed ? "Zoom out" : "Zoom in"}</Button>
      </div>
      <div class="actions">
        {picture.hasGap ? (
          <Button onClick={() => go("gap")}>Choose the gap</Button>
        ) : (
          <Button icon="back" onClick={leave}>
            Back
          </Button>
        )}
        <Button look="primary" onClick={picture.hasGap ? leave : () => go("gap")}>
          {picture.hasGap ? "Done" : "Next"}
        </Button>
      </div>
    </>
  );
}

export function GapView({ picture }: { picture: Picture }): JSX.Element {
  return (
    <>
      <Prompt title="Tap the gap">It is the cell that holds no tile.</Prompt>
      <Board
        name="Pieces"
        columns={picture.columns}
        picture={picture}
        cells={piecesOf(picture).map((face) => ({ face }))}
        onTap={(cell) => chooseGap(picture, cell)}
      />
      <div class="actions">
        <Button icon="back" onClick={leave}>
          Back
        </Button>
      </div>
    </>
  );
}
