/** Turns what the reader has found into a puzzle, and what the player says of it into changes. */

import { type Box, follow, type ImageReading } from "npuzzle";
import { add, change } from "./history.js";
import { type Crop, NO_PROGRESS, type Picture, type Reading, type Setup } from "./model.js";
import { setupFor } from "./picture.js";
import { unread } from "./reader.js";
import { compareFaces, facesOf, isSame, puzzleOf, setupOf } from "./setup.js";
import { go, reading, setup, work } from "./store.js";

/** A stored image's name, and its size in the pixels that the reader was given. */
export interface Source {
  image: string;
  width: number;
  height: number;
}

/** A puzzle as a screenshot shows it. */
export interface Found {
  setup: Setup;
  reading: Reading;
}

export function cropOf([left, top, right, bottom]: Box, { width, height }: Source): Crop {
  return { left: left / width, top: top / height, right: right / width, bottom: bottom / height };
}

export function boxOf({ left, top, right, bottom }: Crop, { width, height }: ImageData): Box {
  const { round } = Math;
  return [round(left * width), round(top * height), round(right * width), round(bottom * height)];
}

function readingOf(read: ImageReading, source: Source): Reading & { screenshot: Picture } {
  const { board, box, sure, doubtful } = read;
  const grid = { columns: board[0]?.length ?? 0, rows: board.length, hasGap: true };
  const { image, width, height } = source;
  const screenshot = { image, ratio: width / height, crop: cropOf(box, source), ...grid };
  return { screenshot, sure, doubtful, isLater: false, moves: null };
}

/** The reader numbers a piece by the place where it belongs, and the page by where it stands. */
export function newGame(read: ImageReading, source: Source): Found {
  const [reading, { metric }] = [readingOf(read, source), setup.value];
  if (read.kind === "numbers") return { setup: setupOf(read, metric), reading };
  const places = read.board.flat();
  const pieceFor = (place: number): string => String(places.indexOf(place) + 1);
  const pieces = setupFor(reading.screenshot, metric, places.indexOf(0));
  const goal = read.goal.flat().map((place) => (place === 0 ? null : pieceFor(place)));
  const alike = read.alike.map((group) => group.map(pieceFor));
  const picture = { ...reading.screenshot, isOrdered: true };
  return { setup: { ...pieces, goal, picture, alike }, reading: { ...reading, screenshot: null } };
}

/** A board of the game in hand. `read` must number its tiles as that game does. */
export function sameGame(read: ImageReading, source: Source): Found {
  const picture = setup.value.picture && { ...setup.value.picture, isOrdered: true };
  const later = { ...setup.value, picture, board: facesOf(read.board) };
  const [{ board, rules }, { solution }] = [puzzleOf(later), work.value];
  const plan = solution && { ...solution, board: puzzleOf(setup.value).board, done: 0 };
  const place = plan && follow(plan, board, rules);
  const moves = place && plan.moves.slice(0, place.done);
  return { setup: later, reading: { ...readingOf(read, source), isLater: true, moves } };
}

/** Numbers are taken for the game in hand if they are its tiles, and if that changes anything. */
export function eitherGame(read: ImageReading, source: Source): Found {
  const [fresh, { picture, columns, board, goal, free }] = [newGame(read, source), setup.value];
  const hasTiles = isSame(board.toSorted(compareFaces), fresh.setup.board.toSorted(compareFaces));
  if (picture || fresh.setup.picture || columns !== fresh.setup.columns || !hasTiles) return fresh;
  const later = sameGame(read, source);
  const hasOwnGoal = free.length > 0 || !isSame(goal, fresh.setup.goal);
  return hasOwnGoal || later.reading.moves !== null ? later : fresh;
}

/** A board on the solution in hand belongs to this puzzle. Any other is a new one. */
export function propose({ setup, reading }: Found): void {
  if (reading.moves === null) add("picture", setup, "confirm", undefined, reading);
  else {
    change("picture", { reading });
    go("confirm");
  }
}

/** Puts a second reading of a screenshot in the place of the first, unless that would lose moves. */
export function correct({ setup, reading }: { setup: Setup; reading: Reading | null }): void {
  const [{ made, played }, to] = [work.value, reading ? "confirm" : "crop"] as const;
  if (reading) unread.value = null;
  if (made || played > 0) add("reading", setup, to, "replace", reading);
  else {
    const { stages } = work.value.setup;
    change("reading", { setup: { ...setup, stages }, ...NO_PROGRESS, reading });
    go(to, "replace");
  }
}

export function confirm(): void {
  change("confirmation", {
    reading: null,
    played: reading.value?.moves?.length ?? work.value.played,
  });
  go("solve", "replace");
}
