/** A frame over an image, with a grid in it. */

import type { JSX } from "preact";
import type { Crop, Picture } from "../state/model.js";
import { clamp, type Drag, Sheet } from "./Sheet.js";

/** The frame's least side, as a fraction of the image. */
const LEAST = 0.05;

const whole: Drag<Crop> = ({ left, top, right, bottom }, across, down) => {
  const [x, y] = [clamp(across, -left, 1 - right), clamp(down, -top, 1 - bottom)];
  return { left: left + x, right: right + x, top: top + y, bottom: bottom + y };
};

function corner(vertical: "top" | "bottom", horizontal: "left" | "right"): Drag<Crop> {
  return (crop, across, down) => {
    const limits = {
      left: [0, crop.right - LEAST],
      right: [crop.left + LEAST, 1],
      top: [0, crop.bottom - LEAST],
      bottom: [crop.top + LEAST, 1],
    } as const;
    const moved = (edge: keyof Crop, by: number): number =>
      clamp(crop[edge] + by, limits[edge][0], limits[edge][1]);
    return { ...crop, [horizontal]: moved(horizontal, across), [vertical]: moved(vertical, down) };
  };
}

const HANDLES: [string, Drag<Crop>][] = [
  ["whole frame", whole],
  ["top left corner", corner("top", "left")],
  ["top right corner", corner("top", "right")],
  ["bottom left corner", corner("bottom", "left")],
  ["bottom right corner", corner("bottom", "right")],
];

interface Props {
  picture: Picture;
  /** The view keeps close to the frame, and follows it whenever it is let go. */
  isZoomed: boolean;
  onChange: (crop: Crop) => void;
}

function insetOf({ left, top, right, bottom }: Crop): string {
  return [top, 1 - right, 1 - bottom, left].map((edge) => `${100 * edge}%`).join(" ");
}

export function Cropper({ picture, isZoomed, onChange }: Props): JSX.Element {
  return (
    <Sheet
      {...{ picture, onChange }}
      zoom={isZoomed ? picture.crop : undefined}
      shape={picture.crop}
      draw={(crop, handle) => (
        <div class="crop" style={{ inset: insetOf(crop) }}>
          {HANDLES.map(([name, drag]) => handle(name, drag))}
        </div>
      )}
    />
  );
}
