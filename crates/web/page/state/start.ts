/** Decides what to show on arrival: a link's puzzle, the history entry's, or the latest. */

import { add } from "./history.js";
import { parseFragment } from "./link.js";
import { migrate } from "./migrate.js";
import { complain, plainly } from "./notice.js";
import { type Place, readPlace } from "./route.js";
import * as shelf from "./shelf.js";
import { go, id, keepApart, reopen, saved, screen, setup } from "./store.js";

function open(place: Place | null): boolean {
  // The copy in hand has the whole history, where the stored one may have been trimmed.
  const found = place && (place.id === id.value ? saved.value : shelf.load(place.id));
  if (found) go(place.screen, "replace", [place.id, found]);
  return !!found;
}

function resume(): void {
  const inHand = id.value ? { id: id.value, screen: screen.value } : null;
  if ([readPlace(), inHand].some(open)) return;
  const [latest] = shelf.all();
  if (latest) reopen(...latest);
  else add("first puzzle", setup.value, "board", "replace");
}

function arrive(): void {
  try {
    if (location.hash) add("link", parseFragment(location.hash), "board", "replace");
    else resume();
  } catch (error) {
    resume();
    complain(`That link could not be opened: ${plainly(error)}.`);
  }
}

export async function start(): Promise<void> {
  const old = await migrate();
  const isItsAddress = old && !readPlace() && [old.fragment, ""].includes(location.hash);
  if (!(isItsAddress && open(old))) arrive();
  addEventListener("popstate", arrive);
  addEventListener("storage", keepApart);
}
