/** Takes a screenshot to the reader: when it is chosen, cropped, straightened or disowned. */

import type { ImageOptions, ImageReading, Point } from "npuzzle";
import { asJpeg, decode, MAX_MEGAPIXELS } from "../pixels.js";
import { add } from "./history.js";
import { pixelsOf, storeImage } from "./images.js";
import type { Picture, Setup } from "./model.js";
import { complain, plainly } from "./notice.js";
import { setupFor } from "./picture.js";
import { explain, loadReader, whileReading } from "./reader.js";
import {
  boxOf,
  correct,
  cropOf,
  eitherGame,
  type Found,
  newGame,
  propose,
  type Source,
  sameGame,
} from "./reading.js";
import { rowsOf } from "./setup.js";
import { newId } from "./shelf.js";
import { go, needsGap, needsOrder, reading, screen, setup, work } from "./store.js";

const MAX_MEGABYTES = 50;
const NOT_STORED = "This browser will not store the picture, so a reload will lose it.";

function sourceOf(image: string, { width, height }: ImageData): Source {
  return { image, width, height };
}

async function read(
  pixels: ImageData,
  signal: AbortSignal,
  hints: ImageOptions = {},
): Promise<ImageReading> {
  return (await loadReader()).readImage(pixels, { ...hints, signal });
}

/** A puzzle for the player to crop. The first guess is a square in the middle. */
function uncropped({ image, width, height }: Source): Setup {
  const side = 0.8 * Math.min(width, height);
  const [left, top] = [(1 - side / width) / 2, (1 - side / height) / 2];
  const crop = { left, top, right: 1 - left, bottom: 1 - top };
  const grid = { columns: setup.value.columns, rows: rowsOf(setup.value), hasGap: false };
  return setupFor({ image, ratio: width / height, crop, ...grid }, setup.value.metric);
}

/** Looks for the pieces of the picture in hand, unless the player has yet to accept its order. */
async function findAgain(pixels: ImageData, signal: AbortSignal): Promise<ImageReading | null> {
  const [asked, { picture, board }] = [setup.value, setup.value];
  const isUnchecked = reading.value?.isLater === false && !work.value.solution;
  if (!picture || needsGap.value || needsOrder.value || isUnchecked) return null;
  const image = await pixelsOf(picture.image);
  const gap = board.findIndex((_, cell) => !board.includes(String(cell + 1)));
  const size = `${picture.columns}x${picture.rows}` as const;
  const earlier = { image, box: boxOf(picture.crop, image), size, gap };
  const found = await (await loadReader()).findAgain(pixels, earlier, { signal });
  return setup.value === asked ? found : null;
}

/** Shows what a picture holds, or else the cropper, or says why the file is no picture. */
export function openPicture(file: File): Promise<void> {
  const refusal = (why: string) => (): void => complain(`“${file.name}” ${why}`);
  const advice = "Try a screenshot of it.";
  return whileReading(async (stop) => {
    if (file.size > MAX_MEGABYTES * 1e6) return refusal(`is over ${MAX_MEGABYTES} MB. ${advice}`);
    // The reader is on its way while the file is decoded. A failure is met again, and told, below.
    loadReader().catch(() => null);
    try {
      const pixels = await decode(file);
      const source = sourceOf(newId(), pixels);
      const look = async (): Promise<Found> => {
        // The earlier image may be gone, or have a grid that is too large to look for.
        const again = await findAgain(pixels, stop).catch(() => null);
        return again ? sameGame(again, source) : eitherGame(await read(pixels, stop), source);
      };
      const [found, isStored] = await Promise.all([
        look().catch((error) => explain(source.image, error)),
        asJpeg(pixels).then((jpeg) => storeImage(source.image, jpeg, file)),
      ]);
      return () => {
        if (found) propose(found);
        else add("picture", uncropped(source), "crop");
        if (!isStored) complain(NOT_STORED);
      };
    } catch (error) {
      return error instanceof RangeError
        ? refusal(`has over ${MAX_MEGAPIXELS} megapixels. ${advice}`)
        : refusal("is not a picture that this browser can open. Try a PNG or a JPEG.");
    }
  });
}

/** Works on a stored screenshot. The result is dropped if the player has gone on to other things. */
function revisit(
  { image }: Picture,
  job: (pixels: ImageData, stop: AbortSignal) => Promise<() => void>,
  onFailure: (error: unknown) => void = (error) => complain(`That failed: ${plainly(error)}.`),
): Promise<void> {
  const [asked, on] = [work.value, screen.value];
  return whileReading(async (stop) => {
    const show = await pixelsOf(image)
      .then((pixels) => job(pixels, stop))
      .catch((error) => () => onFailure(error));
    return () => work.value === asked && screen.value === on && show();
  });
}

/** Reads within the player's frame. If there is no board in it, they go on by hand. */
export function readCropped(picture: Picture): Promise<void> {
  const { image, crop, columns, rows } = picture;
  const job = async (pixels: ImageData, stop: AbortSignal): Promise<() => void> => {
    const hints = { crop: boxOf(crop, pixels), size: `${columns}x${rows}` } as const;
    const found = await read(pixels, stop, hints);
    return () => correct(newGame(found, sourceOf(image, pixels)));
  };
  return revisit(picture, job, (error) => {
    explain(image, error);
    go("gap");
  });
}

/** The corners are in fractions of the image, clockwise from the top left. */
export function straighten(picture: Picture, corners: readonly Point[]): Promise<void> {
  return revisit(picture, async (slanted, stop) => {
    const points = corners.map(([x, y]): Point => [x * slanted.width, y * slanted.height]);
    const { image, box } = await (await loadReader()).straighten(slanted, points, { signal: stop });
    const pixels = new ImageData(image.data as ImageData["data"], image.width);
    const source = sourceOf(newId(), pixels);
    const isStored = await storeImage(source.image, await asJpeg(pixels), pixels);
    const found = await read(pixels, stop, { crop: box }).catch((e) => explain(source.image, e));
    const framed = {
      ...picture,
      image: source.image,
      ratio: image.width / image.height,
      crop: cropOf(box, source),
    };
    return () => {
      correct(
        found
          ? newGame(found, source)
          : { setup: setupFor(framed, setup.value.metric), reading: null },
      );
      if (!isStored) complain(NOT_STORED);
    };
  });
}

/** Reads a screenshot that was taken for a later one of the game in hand, as a game of its own. */
export function readAsAnotherGame(screenshot: Picture): Promise<void> {
  return revisit(screenshot, async (pixels, stop) => {
    const { image } = screenshot;
    const found = await read(pixels, stop).catch((error) => explain(image, error));
    const next = found
      ? newGame(found, sourceOf(image, pixels))
      : { setup: setupFor(screenshot, setup.value.metric), reading: null };
    return () => {
      // A board that was found on the solution has no puzzle of its own to be corrected.
      if (reading.value?.moves === null) correct(next);
      else add("picture", next.setup, found ? "confirm" : "crop", "replace", next.reading);
    };
  });
}
