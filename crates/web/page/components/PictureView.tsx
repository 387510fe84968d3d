/** Helping the reader with a screenshot, or doing without it: crop it, then tap the gap. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Picture } from "../state/model.js";
import { chooseGap, piecesOf, recrop, regrid } from "../state/picture.js";
import { unread } from "../state/reader.js";
import { readCropped } from "../state/screenshot.js";
import { go, leave, reading, setup } from "../state/store.js";
import { Board } from "./Board.js";
import { Cropper } from "./Cropper.js";
import { Button, Prompt, SizeFields } from "./controls.js";

/** A prompt that first says why the reader has left this picture to the player, if it has. */
function Advice(props: { picture: Picture; title: string; children: string }): JSX.Element {
  const reason = unread.value?.image === props.picture.image ? unread.value.reason : null;
  return (
    <Prompt title={props.title} warning={reason}>
      {props.children}
    </Prompt>
  );
}

export function CropView({ picture }: { picture: Picture }): JSX.Element {
  // The whole of a phone's screenshot would be too small to work on.
  const [isZoomed, setZoomed] = useState(picture.ratio < 0.75);
  // Once the player has accepted a picture's order, a finer crop should not replace it.
  const isSettled = setup.value.picture?.hasGap && reading.value?.isLater !== false;
  return (
    <>
      <Advice picture={picture} title="Crop to the grid">
        Drag the corners until the lines meet the tiles.
      </Advice>
      <Cropper {...{ picture, isZoomed }} onChange={(crop) => recrop(picture, crop)} />
      <div class="row end">
        <SizeFields {...picture} onChange={(columns, rows) => regrid(picture, columns, rows)} />
        <Button onClick={() => setZoomed(!isZoomed)}>{isZoomed ? "Zoom out" : "Zoom in"}</Button>
      </div>
      <div class="actions">
        {isSettled ? (
          <Button onClick={() => readCropped(picture)}>Read again</Button>
        ) : (
          <Button icon="back" onClick={leave}>
            Back
          </Button>
        )}
        <Button look="primary" onClick={isSettled ? leave : () => readCropped(picture)}>
          {isSettled ? "Done" : "Next"}
        </Button>
      </div>
      <div class="row even">
        <Button onClick={() => go("straighten")}>Straighten</Button>
        <Button onClick={() => go("gap")}>Choose the gap</Button>
      </div>
    </>
  );
}

export function GapView({ picture }: { picture: Picture }): JSX.Element {
  return (
    <>
      <Advice picture={picture} title="Tap the gap">
        It is the cell that holds no tile.
      </Advice>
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
