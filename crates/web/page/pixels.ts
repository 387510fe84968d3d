/** From an image's file to its pixels, and back. */

/** Decoding takes four bytes a pixel, and a phone has little to spare. */
export const MAX_MEGAPIXELS = 120;
/** Screenshots keep all their pixels. An iPhone refuses a canvas that is any larger. */
const LONGEST_SIDE = 4096;

/** An image that is loaded but never shown is not decoded. */
function measure(file: Blob): Promise<{ width: number; height: number }> {
  const image = new Image();
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

function penFor(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("no canvas");
  return pen;
}

/** Throws a `RangeError` if the image has too many pixels. */
export async function decode(file: Blob): Promise<ImageData> {
  const size = await measure(file);
  if (size.width * size.height > MAX_MEGAPIXELS * 1e6) throw new RangeError("too many pixels");
  const scale = Math.min(1, LONGEST_SIDE / Math.max(size.width, size.height));
  const [width, height] = [Math.ceil(size.width * scale), Math.ceil(size.height * scale)];
  const bitmap = await createImageBitmap(file, { resizeWidth: width, resizeQuality: "high" });
  const pen = penFor(width, height);
  // A JPEG has no transparency.
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

export async function asJpeg(pixels: ImageData): Promise<ArrayBuffer> {
  const pen = penFor(pixels.width, pixels.height);
  pen.putImageData(pixels, 0, 0);
  return (await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 })).arrayBuffer();
}
