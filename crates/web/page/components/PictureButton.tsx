import type { ComponentChildren, JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { openPicture } from "../state/screenshot.js";
import { Button } from "./controls.js";

/** Asks for a file or, on a phone, also offers the camera. */
export function PictureButton(props: {
  look?: "stacked";
  children: ComponentChildren;
}): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const choose = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    if (input.files?.[0]) void openPicture(input.files[0]);
    input.value = "";
  };
  return (
    <>
      <Button {...props} icon="picture" onClick={() => chooser.current?.click()} />
      <input ref={chooser} type="file" accept="image/*" hidden onChange={choose} />
    </>
  );
}
