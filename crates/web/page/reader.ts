/** The code that only pictures need. It is a file of its own, which `state/reader.ts` fetches. */

import { initImages } from "npuzzle";

export { findAgain, readImage, straighten } from "npuzzle";

/** The build fills in the file's name. */
declare const READER_MODULE: string;

export async function load(): Promise<void> {
  await initImages(READER_MODULE);
  // Early in a first visit, and after a hard reload, the offline copy does not see what is fetched.
  void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage("keep the reader"));
}
