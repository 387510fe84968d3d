/** A frame over an image, with a grid in it. Its corners are dragged, or moved by the arrow keys. */

import type { JSX, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { urlOf } from "../picture.js";
import type { Crop, Picture } from "../state/model.js";
import { ARROWS } from "./Board.js";

/** The frame's least side, and a key's step with and without Shift, as fractions of the image. */
const LEAST = 0.05;
const [COARSE, FINE] = [0.02, 0.002];

/** Gives the frame after a drag by fractions of the image. */
type Drag = (crop: Crop, right: number, down: number) => Crop;

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

const whole: Drag = ({ left, top, right, bottom }, across, down) => {
  const [x, y] = [clamp(across, -left, 1 - right), clamp(down, -top, 1 - bottom)];
  return { left: left + x, right: right + x, top: top + y, bottom: bottom + y };
};

function corner(vertical: "top" | "bottom", horizontal: "left" | "right"): Drag {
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

const HANDLES: [string, Drag][] = [
  ["whole frame", whole],
  ["top left corner", corner("top", "left")],
  ["top right corner", corner("top", "right")],
  ["bottom left corner", corner("bottom", "left")],
  ["bottom right corner", corner("bottom", "right")],
];

export function Cropper(props: { picture: Picture; onChange: (crop: Crop) => void }): JSX.Element {
  const { picture, onChange } = props;
  const { crop, ratio, columns, rows } = picture;
  const image = useRef<HTMLImageElement>(null);
  const grabbed = useRef({ x: 0, y: 0, crop });
  const grab = (event: TargetedPointerEvent<HTMLElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    grabbed.current = { x: event.clientX, y: event.clientY, crop };
  };
  const pull = (event: TargetedPointerEvent<HTMLElement>, drag: Drag): void => {
    if (!image.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const [{ width, height }, from] = [image.current, grabbed.current];
    onChange(drag(from.crop, (event.clientX - from.x) / width, (event.clientY - from.y) / height));
  };
  const nudge = (event: KeyboardEvent, drag: Drag): void => {
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? FINE : COARSE];
    if (!arrow) return;
    event.preventDefault();
    onChange(drag(crop, arrow[1] * step, arrow[2] * step));
  };
  const edges = [crop.top, 1 - crop.right, 1 - crop.bottom, crop.left];
  const inset = edges.map((edge) => `${100 * edge}%`).join(" ");
  return (
    <div class="cropper" style={{ "--ratio": ratio, "--columns": columns, "--rows": rows }}>
      <img ref={image} src={urlOf(picture)} alt="Your screenshot" draggable={false} />
      <div class="shade">
        <div style={{ inset }} />
      </div>
      <div class="crop" style={{ inset }}>
        {HANDLES.map(([name, drag]) => (
          <button
            type="button"
            key={name}
            class={name}
            aria-label={`${name}: move it with the arrow keys, finely with Shift`}
            onPointerDown={grab}
            onPointerMove={(event) => pull(event, drag)}
            onKeyDown={(event) => nudge(event, drag)}
          />
        ))}
      </div>
    </div>
  );
}
