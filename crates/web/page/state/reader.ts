/** Fetches the reader of pictures when it is first needed, and runs one job on it at a time. */

import { batch, signal } from "@preact/signals";
import type * as Code from "../reader.js";
import { notice, plainly } from "./notice.js";

export type Reader = typeof Code;

/** The build fills in the file's name. */
declare const READER: string;

/** On a bad network the player gets the manual tools after so many milliseconds. */
const PATIENCE = 15_000;

let failures = 0;

async function fetchReader(): Promise<Reader> {
  // A browser remembers that an import failed, so the next try needs another address.
  const address = `./${READER}#${failures}`;
  const reader: Reader = await import(address).catch((error) => {
    failures++;
    throw error;
  });
  await reader.load();
  return reader;
}

export async function loadReader(): Promise<Reader> {
  const tooLate = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE));
  return Promise.race([fetchReader(), tooLate]).catch(() => {
    const advice = navigator.onLine ? "Try a reload later" : "It needs a network the first time";
    throw new Error(`the reader could not be fetched. ${advice}`);
  });
}

/** Why the last job gave no board, as a sentence, and the name of its image. */
export const unread = signal<{ image: string; reason: string } | null>(null);

export function explain(image: string, error: unknown): void {
  unread.value = { image, reason: `${plainly(error).replace(/^./, (it) => it.toUpperCase())}.` };
}

let latest: AbortController | undefined;

/**
 * Says that a picture is being read while `job` runs. The job gives a function that shows its
 * result, which is called unless another job has begun since.
 */
export async function whileReading(job: (stop: AbortSignal) => Promise<() => void>): Promise<void> {
  const [own, busy] = [
    new AbortController(),
    { text: "Reading the picture…", kind: "busy" } as const,
  ];
  latest?.abort();
  [latest, notice.value] = [own, busy];
  const show = await job(own.signal);
  if (own.signal.aborted) return;
  batch(() => {
    if (notice.value === busy) notice.value = null;
    show();
  });
}
