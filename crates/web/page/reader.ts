/** The code that only pictures need. It is a file of its own, which `state/reader.ts` fetches. */

import { initImages } from "npuzzle";

export { findAgain, readImage, straighten } from "npuzzle";

/** The build fills in the file's name. */
declare const READER_MODULE: string;

export function load(): Promise<void> {
  return initImages(READER_MODULE);
}
