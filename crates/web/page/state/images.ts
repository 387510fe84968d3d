/** Stores pictures' images, which are too large for local storage. */

import { type Signal, signal } from "@preact/signals";
import { createStore, del, get, set } from "idb-keyval";
import { decode } from "../pixels.js";
import { complain } from "./notice.js";

const IMAGES = createStore("npuzzle 2", "images");
const addresses = new Map<string, Signal<string | null>>();
/** A JPEG blurs what the reader looks at, so it gets the original for as long as the page is open. */
const originals = new Map<string, Blob | ImageData>();

function fileOf(jpeg: ArrayBuffer): Blob {
  return new Blob([jpeg], { type: "image/jpeg" });
}

async function stored(name: string): Promise<Blob> {
  const jpeg = await get<ArrayBuffer>(name, IMAGES);
  if (!jpeg) throw new Error("this browser has not kept the picture");
  return fileOf(jpeg);
}

/** Gives whether it will outlast the page. Safari's private windows take bytes, but no `Blob`. */
export async function storeImage(
  name: string,
  jpeg: ArrayBuffer,
  original?: Blob | ImageData,
): Promise<boolean> {
  addresses.set(name, signal(URL.createObjectURL(fileOf(jpeg))));
  if (original) originals.set(name, original);
  try {
    await set(name, jpeg, IMAGES);
    return true;
  } catch {
    return false;
  }
}

/** It is `null` until the image has been loaded. A component that asks is drawn again then. */
export function addressOf(name: string): string | null {
  const address = addresses.get(name) ?? signal(null);
  if (!addresses.has(name)) void loadImage(name, address);
  addresses.set(name, address);
  return address.value;
}

async function loadImage(name: string, address: Signal<string | null>): Promise<void> {
  try {
    address.value = URL.createObjectURL(await stored(name));
  } catch {
    complain("This browser has not kept a picture, so its pieces are shown as numbers.");
  }
}

export async function pixelsOf(name: string): Promise<ImageData> {
  const original = originals.get(name);
  if (original instanceof ImageData) return original;
  // The file may have been deleted since it was chosen.
  return (original && (await decode(original).catch(() => null))) ?? decode(await stored(name));
}

export async function removeImage(name: string): Promise<void> {
  originals.delete(name);
  await del(name, IMAGES);
}
