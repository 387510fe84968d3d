/** Takes in work that was stored as `npuzzle 1`: one puzzle for the tab, and one for the browser. */

import { play, pushes } from "npuzzle";
import { storeImage } from "./images.js";
import { fragmentOf } from "./link.js";
import type { Picture, Saved, Setup, Side } from "./model.js";
import { setupFor } from "./picture.js";
import type { Place } from "./route.js";
import { inRows, puzzleOf, setupOf } from "./setup.js";
import * as shelf from "./shelf.js";
import { untouched } from "./store.js";

const KEY = "npuzzle 1";

type OldPicture = Omit<Picture, "image" | "hasGap"> & { jpeg: string };

interface Old {
  setup: Omit<Setup, "free" | "picture"> & { picture: OldPicture | null };
  /** One line of moves served Solve and Play: those `made`, then the `played` ones of the plan. */
  game: {
    made: string;
    plan: { moves: string; length: number; lowerBound: number; played: number } | null;
  };
  tab: "setup" | "solve" | "play";
  side: Side;
  draft: { picture: OldPicture; step: "crop" | "gap" } | null;
}

/** Where to go on, and the fragment that the address had while that work was open. */
type Resumed = Place & { fragment: string };

/** The same text gets the same name, so work that two tabs both stored is taken in once. */
function nameOf(text: string): string {
  return `1-${[...text].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 0)}`;
}

function pictureOf({ jpeg, ...picture }: OldPicture): Picture {
  return { image: nameOf(jpeg), ...picture, hasGap: true };
}

function savedOf({ setup: old, game: { made, plan }, tab }: Old): Saved {
  const rows = { board: inRows(old.board, old.columns), goal: inRows(old.goal, old.columns) };
  const picture = old.picture && pictureOf(old.picture);
  const saved = untouched({ ...setupOf(rows, old.metric), picture, alike: old.alike });
  const [{ work }, { board, rules }] = [saved, puzzleOf(saved.work.setup)];
  work.made = made;
  if (plan) {
    const { moves, length, lowerBound, played } = plan;
    const provenLast = lowerBound >= length ? length : 0;
    work.solution = { moves: made + moves, lowerBound: made ? 0 : lowerBound, provenLast };
    work.played = made.length + played;
    work.plan = { board: play(board, made, rules).board, moves, done: 0, lowerBound };
    if (tab === "play") work.made += moves.slice(0, played);
  }
  let before = "";
  for (const { moves } of pushes(board, work.made, rules)) {
    saved.undo.push({ name: "move", screen: "play", restore: { made: before } });
    before += moves;
  }
  return saved;
}

/** The old copy is removed only when all of it has been stored anew. */
async function takeIn(storage: Storage): Promise<Resumed | null> {
  const text = storage.getItem(KEY);
  if (!text) return null;
  const [old, id]: [Old, string] = [JSON.parse(text), nameOf(text)];
  const [saved, isNew, { draft, tab }] = [savedOf(old), !shelf.load(id), old];
  const puzzles: [string, Saved][] = [[id, saved]];
  let place: Place = { id, screen: tab === "setup" ? old.side : tab };
  if (draft) {
    puzzles.push([`${id}-draft`, untouched(setupFor(pictureOf(draft.picture), old.setup.metric))]);
    if (tab === "setup") place = { id: `${id}-draft`, screen: draft.step };
  }
  const stored = puzzles.map(([name, it]) => shelf.store(name, shelf.load(name) ?? it));
  for (const { jpeg } of [old.setup.picture, draft?.picture].filter((it) => !!it)) {
    const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
    stored.push(await storeImage(nameOf(jpeg), bytes.buffer));
  }
  if (stored.every(Boolean)) storage.removeItem(KEY);
  const isTabs = storage === sessionStorage && !history.state;
  return isNew || isTabs ? { ...place, fragment: fragmentOf(saved.work.setup) } : null;
}

/** Gives the place at which this tab had that work open, if there was any. */
export async function migrate(): Promise<Resumed | null> {
  let resumed: Resumed | null = null;
  for (const storage of ["localStorage", "sessionStorage"] as const) {
    try {
      resumed = (await takeIn(window[storage])) ?? resumed;
    } catch {
      // Storage is blocked, or holds something that the library refuses. It is left as it is.
    }
  }
  return resumed;
}
