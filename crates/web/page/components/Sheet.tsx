/** An image with a shape on it, whose handles are dragged, or moved by the arrow keys. */

import type { ComponentChildren, JSX, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { addressOf } from "../state/images.js";
import type { Crop, Picture } from "../state/model.js";
import { ARROWS } from "./Board.js";

/** A key's step with and without Shift, as fractions of the image. */
const [COARSE, FINE] = [0.02, 0.002];
const WHOLE_IMAGE: Crop = { left: 0, top: 0, right: 1, bottom: 1 };

/** Gives the shape after a drag by fractions of the image. */
export type Drag<Shape> = (shape: Shape, across: number, down: number) => Shape;
/** Draws a handle. Its name is also its class. */
type Handle<Shape> = (
  name: string,
  drag: Drag<Shape>,
  style?: Record<string, string>,
) => JSX.Element;

interface Props<Shape> {
  picture: Picture;
  /** The part of the image that fills the window, if not the whole. */
  zoom?: Crop | undefined;
  shape: Shape;
  onChange: (shape: Shape) => void;
  draw: (shape: Shape, handle: Handle<Shape>) => ComponentChildren;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function Sheet<Shape>({ picture, zoom, shape, onChange, draw }: Props<Shape>): JSX.Element {
  const sheet = useRef<HTMLDivElement>(null);
  // A drag is one change, which is made when it ends.
  const [held, hold] = useState<{ x: number; y: number; shape: Shape } | null>(null);
  const grab = (event: TargetedPointerEvent<HTMLElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    hold({ x: event.clientX, y: event.clientY, shape });
  };
  const pulled = ({ clientX, clientY }: PointerEvent, drag: Drag<Shape>): Shape => {
    if (!held || !sheet.current) return shape;
    const { width, height } = sheet.current.getBoundingClientRect();
    return drag(shape, (clientX - held.x) / width, (clientY - held.y) / height);
  };
  const nudge = (event: KeyboardEvent, drag: Drag<Shape>): void => {
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? FINE : COARSE];
    if (!arrow) return;
    event.preventDefault();
    onChange(drag(shape, arrow[1] * step, arrow[2] * step));
  };
  const handle: Handle<Shape> = (name, drag, style = {}) => (
    <button
      type="button"
      key={name}
      class={name}
      style={style}
      aria-label={`${name}: move it with the arrow keys, finely with Shift`}
      onPointerDown={grab}
      onPointerMove={(event) => held && hold({ ...held, shape: pulled(event, drag) })}
      onPointerUp={(event) => onChange(pulled(event, drag))}
      onLostPointerCapture={() => hold(null)}
      onKeyDown={(event) => nudge(event, drag)}
    />
  );
  const view = zoom ?? WHOLE_IMAGE;
  const style = {
    "--ratio": picture.ratio,
    "--columns": picture.columns,
    "--rows": picture.rows,
    "--across": view.right - view.left,
    "--down": view.bottom - view.top,
    translate: `${-50 * (view.left + view.right)}% ${-50 * (view.top + view.bottom)}%`,
  };
  return (
    <div class={zoom ? "stage cropper zoomed" : "stage cropper"}>
      <div class="sheet" ref={sheet} style={style}>
        <img src={addressOf(picture.image) ?? undefined} alt="Your screenshot" draggable={false} />
        {draw(held?.shape ?? shape, handle)}
      </div>
    </div>
  );
}
