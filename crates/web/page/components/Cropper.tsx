/** A frame over an image, with a grid in it. Its corners are dragged, or moved by the arrow keys. */

import type { JSX, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { addressOf } from "../state/images.js";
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

interface Props {
  picture: Picture;
  /** The view keeps close to the frame, and follows it whenever it is let go. */
  isZoomed: boolean;
  onChange: (crop: Crop) => void;
}

const WHOLE_IMAGE: Crop = { left: 0, top: 0, right: 1, bottom: 1 };

export function Cropper({ picture, isZoomed, onChange }: Props): JSX.Element {
  const { ratio, columns, rows } = picture;
  const sheet = useRef<HTMLDivElement>(null);
  // A drag is one change, which is made when it ends.
  const [held, hold] = useState<{ x: number; y: number; crop: Crop } | null>(null);
  const grab = (event: TargetedPointerEvent<HTMLElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    hold({ x: event.clientX, y: event.clientY, crop: picture.crop });
  };
  const pulled = ({ clientX, clientY }: PointerEvent, drag: Drag): Crop => {
    if (!held || !sheet.current) return picture.crop;
    const { width, height } = sheet.current.getBoundingClientRect();
    return drag(picture.crop, (clientX - held.x) / width, (clientY - held.y) / height);
  };
  const nudge = (event: KeyboardEvent, drag: Drag): void => {
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? FINE : COARSE];
    if (!arrow) return;
    event.preventDefault();
    onChange(drag(picture.crop, arrow[1] * step, arrow[2] * step));
  };
  const [crop, view] = [held?.crop ?? picture.crop, isZoomed ? picture.crop : WHOLE_IMAGE];
  const edges = [crop.top, 1 - crop.right, 1 - crop.bottom, crop.left];
  const style = {
    "--ratio": ratio,
    "--columns": columns,
    "--rows": rows,
    "--across": view.right - view.left,
    "--down": view.bottom - view.top,
    translate: `${-50 * (view.left + view.right)}% ${-50 * (view.top + view.bottom)}%`,
  };
  return (
    <div class={isZoomed ? "stage cropper zoomed" : "stage cropper"}>
      <div class="sheet" ref={sheet} style={style}>
        <img src={addressOf(picture.image) ?? undefined} alt="Your screenshot" draggable={false} />
        <div class="crop" style={{ inset: edges.map((edge) => `${100 * edge}%`).join(" ") }}>
          {HANDLES.map(([name, drag]) => (
            <button
              type="button"
              key={name}
              class={name}
              aria-label={`${name}: move it with the arrow keys, finely with Shift`}
              onPointerDown={grab}
              onPointerMove={(event) => held && hold({ ...held, crop: pulled(event, drag) })}
              onPointerUp={(event) => onChange(pulled(event, drag))}
              onLostPointerCapture={() => hold(null)}
              onKeyDown={(event) => nudge(event, drag)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
