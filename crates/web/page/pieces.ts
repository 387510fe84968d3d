/** Showing and comparing a picture's pieces. */

import { addressOf } from "./state/images.js";
import type { Picture } from "./state/model.js";

/** Pieces are compared as thumbnails with this many pixels to a side. */
const THUMBNAIL = 12;
/** So much of each side is left out, since a loose crop lets a neighbour's edge in. */
const TRIM = 0.12;
/** No colour of two pieces that look alike differs anywhere by more than this, out of 255. */
const ALIKE = 14;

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

/** The style of an element whose background is one piece, or `null` while there is no image. */
export function pieceStyle(picture: Picture, piece: string): Record<string, string> | null {
  const [{ x, y, width, height }, address] = [boxOf(picture, piece), addressOf(picture.image)];
  if (!address) return null;
  return {
    backgroundImage: `url(${address})`,
    backgroundSize: `${100 / width}% ${100 / height}%`,
    backgroundPosition: `${(100 * x) / (1 - width)}% ${(100 * y) / (1 - height)}%`,
  };
}

/** The two pieces that look most alike, if any two can hardly be told apart. */
export async function lookAlikes(
  address: string,
  picture: Picture,
  pieces: string[],
): Promise<[string, string] | null> {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const pen = new OffscreenCanvas(THUMBNAIL, THUMBNAIL * pieces.length).getContext("2d");
  if (!pen) return null;
  pen.imageSmoothingQuality = "high";
  const thumbnails = pieces.map((piece, index) => {
    const box = boxOf(picture, piece);
    const [width, height] = [box.width * image.width, box.height * image.height];
    const [x, y] = [box.x * image.width + TRIM * width, box.y * image.height + TRIM * height];
    const place = [0, index * THUMBNAIL, THUMBNAIL, THUMBNAIL] as const;
    pen.drawImage(image, x, y, (1 - 2 * TRIM) * width, (1 - 2 * TRIM) * height, ...place);
    return { piece, pixels: pen.getImageData(...place).data };
  });
  let [best, least]: [[string, string] | null, number] = [null, ALIKE + 1];
  for (const [index, a] of thumbnails.entries()) {
    for (const b of thumbnails.slice(index + 1)) {
      const apart = Math.max(...a.pixels.map((value, at) => Math.abs(value - (b.pixels[at] ?? 0))));
      if (apart < least) [best, least] = [[a.piece, b.piece], apart];
    }
  }
  return best;
}
