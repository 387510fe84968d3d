/** What the page has to say, beside the prompt of the screen in hand. */

import { signal } from "@preact/signals";
import { GOALS } from "./setup.js";

/** A `spoken` notice is only for screen readers: others can see what has happened. */
export const notice = signal<{ text: string; kind: "spoken" | "news" | "busy" | "error" } | null>(
  null,
);

export function announce(text: string): void {
  if (notice.value?.kind !== "news") notice.value = { text, kind: "spoken" };
}

export function tell(text: string): void {
  notice.value = { text, kind: "news" };
}

export function complain(text: string): void {
  notice.value = { text, kind: "error" };
}

/** One of the library's messages, in the words of the page's own buttons. */
export function plainly(message: unknown): string {
  let text = message instanceof Error ? message.message : String(message);
  for (const [name, title] of GOALS.slice(0, 2)) text = text.replaceAll(name, `“${title}”`);
  return text.replace(/\bblank(s?)\b(?![^`]*`\)?$)/g, "gap$1");
}
