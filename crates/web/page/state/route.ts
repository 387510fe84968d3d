/**
 * Makes each screen an entry of the browser's history. An entry names its puzzle, and the address
 * stays bare, so that a bookmark opens the latest work.
 */

import type { Screen } from "./model.js";
import { attempt } from "./shelf.js";

const RENAMED = "npuzzle 2 renamed";

/** A puzzle, and the screen on which it is shown. */
export interface Place {
  id: string;
  screen: Screen;
}

interface Entry extends Place {
  time: number;
  /** The place of the entry before this one, if that is the page's own. */
  parent: Place | null;
}

/** The puzzle that this tab's entries knew as `from`, until `time`, is now `to`. */
interface Renaming {
  from: string;
  to: string;
  time: number;
}

export type Arrival = "push" | "replace";

export function writePlace(place: Place, how: Arrival): void {
  const parent = how === "push" ? readPlace() : parentPlace();
  const entry: Entry = { ...place, time: Date.now(), parent };
  const address = location.pathname + location.search;
  // Safari throws after 100 calls in ten seconds. The screen is shown all the same.
  attempt(() => history[`${how}State`](entry, "", address));
}

export function readPlace(): Place | null {
  return renamed(history.state);
}

export function parentPlace(): Place | null {
  return renamed(history.state?.parent);
}

function renamed(place: Place | null | undefined): Place | null {
  if (!place?.id) return null;
  const follow = (id: string, { from, to, time }: Renaming): string =>
    id === from && history.state.time <= time ? to : id;
  return { id: renamings().reduce(follow, place.id), screen: place.screen };
}

function renamings(): Renaming[] {
  return attempt(() => JSON.parse(sessionStorage.getItem(RENAMED) ?? "")) ?? [];
}

export function rename(from: string, to: string): void {
  const text = JSON.stringify([...renamings(), { from, to, time: Date.now() }]);
  attempt(() => sessionStorage.setItem(RENAMED, text));
}
