/** Pointing out the four corners of a board that was photographed at a slant. */

import type { Point } from "npuzzle";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Crop, Picture } from "../state/model.js";
import { straighten } from "../state/screenshot.js";
import { leave } from "../state/store.js";
import { Button, Prompt } from "./controls.js";
import { clamp, type Drag, Sheet } from "./Sheet.js";

const NAMES = ["top left", "top right", "bottom right", "bottom left"];
/** A zoomed view shows so much of the image beyond the corners. */
const MARGIN = 0.02;

function corner(at: number): Drag<Point[]> {
  return (corners, across, down) => {
    const [x = 0, y = 0] = corners[at] ?? [];
    return corners.with(at, [clamp(x + across, 0, 1), clamp(y + down, 0, 1)]);
  };
}

/** The part of the image that holds the corners. */
function around(corners: Point[]): Crop {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { left, top, right: Math.max(...xs) + MARGIN, bottom: Math.max(...ys) + MARGIN };
}

export function StraightenView({ picture }: { picture: Picture }): JSX.Element {
  const { left, top, right, bottom } = picture.crop;
  const [corners, setCorners] = useState<Point[]>([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);
  const [isZoomed, setZoomed] = useState(false);
  return (
    <>
      <Prompt title="Straighten the photo">Drag each ring onto its corner of the grid.</Prompt>
      <Sheet
        picture={picture}
        zoom={isZoomed ? around(corners) : undefined}
        shape={corners}
        onChange={setCorners}
        draw={(shape, handle) => (
          <>
            <svg class="outline" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
              <path d={`M-9-9H9V9H-9zM${shape.join(" ")}z`} />
            </svg>
            {shape.map(([x, y], at) =>
              handle(`${NAMES[at]} corner`, corner(at), {
                left: `${100 * x}%`,
                top: `${100 * y}%`,
              }),
            )}
          </>
        )}
      />
      <div class="actions">
        <Button icon="back" onClick={leave}>
          Back
        </Button>
        <Button onClick={() => setZoomed(!isZoomed)}>{isZoomed ? "Zoom out" : "Zoom in"}</Button>
        <Button look="primary" onClick={() => straighten(picture, corners)}>
          Next
        </Button>
      </div>
    </>
  );
}
