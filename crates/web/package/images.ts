/** Reads puzzles from screenshots, on a worker, with a module that is loaded on first use. */

import { Background } from "./background.js";
import { compile, once } from "./compile.js";
import type { ImageTask } from "./image-thread.js";
import type * as T from "./types.js";

/** The text of `image-thread.ts`. */
declare const IMAGE_THREAD: string;

const loaded = /* @__PURE__ */ once((source) =>
  compile(source, () => import("./images-packed.js")),
);

let background: Background<ImageTask> | undefined;

function run<Result>(task: ImageTask, signal?: AbortSignal): Promise<Result> {
  // A photo can take hundreds of megabytes, which only the end of its worker gives back.
  background ??= new Background(IMAGE_THREAD, loaded, "for one task");
  return background.enqueue(task, signal);
}

/** An `ImageData` inherits its fields, so they must be named to be copied. */
function plain(image: T.Pixels): T.Pixels {
  const { width, height, data } = image ?? {};
  const hasBytes = ArrayBuffer.isView(data) && data.BYTES_PER_ELEMENT === 1;
  if (!hasBytes || ![width, height].every((side) => side === side >>> 0)) {
    throw new Error("an image needs a width, a height and bytes as its data, as in an ImageData");
  }
  return { width, height, data };
}

/**
 * Loads the module that reads images. The other calls do so too, when they first need it.
 *
 * @param source Where `npuzzle_vision_bg.wasm` is, if you host it yourself; or the compiled module.
 */
export async function initImages(source?: T.ModuleSource): Promise<void> {
  await loaded(source);
}

/** Finds the board in a screenshot, and reads it. It rejects if there is none. */
export async function readImage(
  image: T.Pixels,
  { signal, finished, ...hints }: T.ImageOptions & T.Abortable = {},
): Promise<T.ImageReading> {
  const options = { ...hints, finished: finished && plain(finished) };
  return run({ call: "read", image: plain(image), options }, signal);
}

/**
 * Finds the pieces of an earlier screenshot in a later one. The reading numbers each piece by the
 * cell on which it stood then, from 1. Another game gives `null`.
 */
export async function findAgain(
  image: T.Pixels,
  earlier: T.Earlier,
  { signal }: T.Abortable = {},
): Promise<T.ImageReading | null> {
  const known = { ...earlier, image: plain(earlier.image) };
  return run({ call: "find again", image: plain(image), earlier: known }, signal);
}

/** Undoes the slant of a photo, given the board's four corners, clockwise from its top left. */
export async function straighten(
  image: T.Pixels,
  corners: readonly T.Point[],
  { signal }: T.Abortable = {},
): Promise<T.Straightened> {
  return run({ call: "straighten", image: plain(image), corners }, signal);
}
