/**
 * Makes each screen an entry of the browser's history. An entry names its puzzle, and the address
 * stays bare, so that a bookmark opens the latest work.
 */

import { attempt, type Place } from "./shelf.js";

const RENAMED = "npuzzle 2 renamed";

interface Entry extends Place {
  time: number;
  /** Whether the entry before this one is the page's own. */
  hasParent: boolean;
}

/** The puzzle that this tab's entries knew as `from`, until `time`, is now `to`. */
interface Renaming {
  from: string;
  to: string;
  time: number;
}

export type Arrival = "push" | "replace";

export function hasParent(): boolean {
  return history.state?.hasParent === true;
}

export function writePlace(place: Place, how: Arrival): void {
  const entry: Entry = { ...place, time: Date.now(), hasParent: how === "push" || hasParent() };
  const address = location.pathname + location.search;
  // Safari throws after 100 calls in ten seconds. The screen is shown all the same.
  attempt(() => history[`${how}State`](entry, "", address));
}

export function readPlace(): Place | null {
  const entry: Entry | null = history.state;
  if (!entry?.id) return null;
  const follow = (id: string, { from, to, time }: Renaming): string =>
    id === from && entry.time <= time ? to : id;
  return { id: renamings().reduce(follow, entry.id), screen: entry.screen };
}

function renamings(): Renaming[] {
  return attempt(() => JSON.parse(sessionStorage.getItem(RENAMED) ?? "")) ?? [];
}

export function rename(from: string, to: string): void {
  const text = JSON.stringify([...renamings(), { from, to, time: Date.now() }]);
  attempt(() => sessionStorage.setItem(RENAMED, text));
}
