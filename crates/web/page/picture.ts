/** Loading a screenshot, and showing and comparing its pieces. */

import type { Picture } from "./state/model.js";
import { complain, draft, notice, setup, tab } from "./state/store.js";
import { stop } from "./state/worker.js";

const MAX_MEGABYTES = 50;
/** Decoding takes four bytes a pixel, and a phone has little to spare. */
const MAX_MEGAPIXELS = 120;
/** Enough for a sharp board, and small enough for the browser's storage. */
const LONGEST_SIDE = 1600;
/** Pieces are compared as thumbnails with this many pixels to a side. */
const THUMBNAIL = 8;

/** Starts on a new picture, or says why the file is none. */
export async function openPicture(file: File): Promise<void> {
  const refuse = (why: string): void => complain(`“${file.name}” ${why}`);
  const advice = "Try a screenshot of it.";
  if (file.size > MAX_MEGABYTES * 1e6) return refuse(`is over ${MAX_MEGABYTES} MB. ${advice}`);
  try {
    const { width, height } = await measure(file);
    if (width * height > MAX_MEGAPIXELS * 1e6) {
      return refuse(`has over ${MAX_MEGAPIXELS} megapixels. ${advice}`);
    }
    const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
    const jpeg = await shrink(file, Math.ceil(width * scale), Math.ceil(height * scale));
    const { columns, board } = setup.value;
    // The first guess is a square in the middle.
    const side = 0.8 * Math.min(width, height);
    const [left, top] = [(1 - side / width) / 2, (1 - side / height) / 2];
    const crop = { left, top, right: 1 - left, bottom: 1 - top };
    const picture = { jpeg, ratio: width / height, crop, columns, rows: board.length / columns };
    stop();
    draft.value = { picture, step: "crop" };
    tab.value = "setup";
    notice.value = null;
  } catch {
    refuse("is not a picture that this browser can open. Try a PNG or a JPEG.");
  }
}

/** An image that is loaded but never shown is not decoded. */
function measure(file: File): Promise<{ width: number; height: number }> {
  const image = new Image();
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

async function shrink(file: File, width: number, height: number): Promise<string> {
  const bitmap = await createImageBitmap(file, { resizeWidth: width, resizeQuality: "high" });
  const pen = canvas(width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.canvas.toDataURL("image/jpeg", 0.85).replace(/^.*?,/, "");
}

/** It starts white, since a JPEG has no transparency. */
function canvas(width: number, height: number): CanvasRenderingContext2D {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("no canvas");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  return pen;
}

function blobOf(jpeg: string): Blob {
  return new Blob([Uint8Array.from(atob(jpeg), (c) => c.charCodeAt(0))], { type: "image/jpeg" });
}

const urls = new Map<string, string>();

/** A short address for the image, which a hundred tiles can share. */
export function urlOf({ jpeg }: Picture): string {
  const url = urls.get(jpeg) ?? URL.createObjectURL(blobOf(jpeg));
  urls.set(jpeg, url);
  return url;
}

/** The cropped grid's width over its height. */
export function gridRatio({ ratio, crop }: Picture): number {
  return (ratio * (crop.right - crop.left)) / (crop.bottom - crop.top);
}

/** Where a piece is, in fractions of the image. */
function boxOf({ crop, columns, rows }: Picture, piece: string): DOMRect {
  const [width, height] = [(crop.right - crop.left) / columns, (crop.bottom - crop.top) / rows];
  const [column, row] = [(Number(piece) - 1) % columns, Math.floor((Number(piece) - 1) / columns)];
  return new DOMRect(crop.left + column * width, crop.top + row * height, width, height);
}

/** The style of an element whose background is one piece. */
export function pieceStyle(picture: Picture, piece: string): Record<string, string> {
  const { x, y, width, height } = boxOf(picture, piece);
  return {
    backgroundImage: `url(${urlOf(picture)})`,
    backgroundSize: `${100 / width}% ${100 / height}%`,
    backgroundPosition: `${(100 * x) / (1 - width)}% ${(100 * y) / (1 - height)}%`,
  };
}

/** The two pieces that are easiest to take for each other. */
export async function mostAlike(
  picture: Picture,
  pieces: string[],
): Promise<[string, string] | null> {
  const image = await createImageBitmap(blobOf(picture.jpeg));
  const pen = canvas(THUMBNAIL, THUMBNAIL * pieces.length);
  pen.imageSmoothingQuality = "high";
  pieces.forEach((piece, index) => {
    const { x, y, width, height } = boxOf(picture, piece);
    const [across, down] = [image.width, image.height];
    const source = [x * across, y * down, width * across, height * down] as const;
    pen.drawImage(image, ...source, 0, index * THUMBNAIL, THUMBNAIL, THUMBNAIL);
  });
  const thumbnails = pieces.map((piece, index) => {
    return { piece, pixels: pen.getImageData(0, index * THUMBNAIL, THUMBNAIL, THUMBNAIL).data };
  });
  let [best, least]: [[string, string] | null, number] = [null, Number.POSITIVE_INFINITY];
  for (const [index, a] of thumbnails.entries()) {
    for (const b of thumbnails.slice(index + 1)) {
      const apart = a.pixels.reduce(
        (sum, value, at) => sum + (value - (b.pixels[at] ?? 0)) ** 2,
        0,
      );
      if (apart < least) [best, least] = [[a.piece, b.piece], apart];
    }
  }
  return best;
}
