/** What runs inside the worker that reads images. The build turns this file into text. */

import * as wasm from "../generated/npuzzle_vision.js";
import { takeOrders } from "./thread.js";
import type * as T from "./types.js";

export type ImageTask = { image: T.Pixels } & (
  | { call: "read"; options: T.ImageOptions }
  | { call: "find again"; earlier: T.Earlier }
  | { call: "straighten"; corners: readonly T.Point[] }
);

function imageOf({ width, height, data }: T.Pixels): wasm.Image {
  return new wasm.Image(width, height, data as Uint8Array);
}

takeOrders<ImageTask>(({ module, task }) => {
  wasm.initSync({ module });
  const image = imageOf(task.image);
  if (task.call === "read") {
    const { finished, ...options } = task.options;
    return JSON.parse(wasm.read(image, JSON.stringify(options), finished && imageOf(finished)));
  }
  if (task.call === "find again") {
    const { image: earlier, ...grid } = task.earlier;
    return JSON.parse(wasm.find_again(image, imageOf(earlier), JSON.stringify(grid)));
  }
  const { box, ...size } = JSON.parse(image.straighten(JSON.stringify(task.corners)));
  return { image: { ...size, data: new Uint8ClampedArray(image.into_rgba().buffer) }, box };
});
