/** Stores pictures' images, which are too large for local storage. */

import { type Signal, signal } from "@preact/signals";
import { createStore, del, get, set } from "idb-keyval";
import { complain } from "./notice.js";

const IMAGES = createStore("npuzzle 2", "images");
const addresses = new Map<string, Signal<string | null>>();

function addressFor(jpeg: ArrayBuffer): string {
  return URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
}

/** Gives whether it will outlast the page. Safari's private windows take bytes, but no `Blob`. */
export async function storeImage(name: string, jpeg: ArrayBuffer): Promise<boolean> {
  addresses.set(name, signal(addressFor(jpeg)));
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
    const jpeg = await get<ArrayBuffer>(name, IMAGES);
    if (!jpeg) throw new Error("it is gone");
    address.value = addressFor(jpeg);
  } catch {
    complain("This browser has not kept a picture, so its pieces are shown as numbers.");
  }
}

export async function removeImage(name: string): Promise<void> {
  await del(name, IMAGES);
}
