/** Makes a new puzzle of pasted text. */

import { type Reading, type ReadOptions, read } from "npuzzle";
import { add } from "./history.js";
import { parseFragment } from "./link.js";
import { announce, plainly, tell } from "./notice.js";
import { GOALS, rowsOf, setupOf, WALL } from "./setup.js";
import { attempt } from "./shelf.js";
import { goalName, puzzle, setup } from "./store.js";

/** Far more than any board that the page takes, and little enough to read at once. */
const MAX_TEXT = 100_000;

/** A single row that is no square is taken to have the size in hand. */
function readSized(text: string, options: ReadOptions): Reading {
  try {
    return read(text, options);
  } catch (error) {
    const size = `${setup.value.columns}x${rowsOf(setup.value)}` as const;
    const sized = /[\n/;]/.test(text.trim())
      ? null
      : attempt(() => read(text, { ...options, size }));
    if (!sized) throw error;
    return sized;
  }
}

/** The goal is the one that was typed, or else the text's own, or else the one in hand. */
function readBoard(text: string, typed: string, wall: string): Reading {
  const readTo = (goal?: ReadOptions["goal"]): Reading => readSized(text, { goal, wall });
  const plain = (name: string): string =>
    name
      .trim()
      .toLowerCase()
      .replace(/[-_ ]+/, " ");
  const named = GOALS.find(([, title]) => plain(title) === plain(typed))?.[0];
  if (typed.trim()) return readTo(named ?? typed);
  if (setup.value.picture || goalName.value === "blank-last") return readTo();
  const kept = attempt(() => readTo(goalName.value ?? puzzle.value.rules.goal));
  if (kept && !kept.overridden) return kept;
  const own = readTo();
  return kept ? own : { ...own, notes: [...own.notes, "your goal does not fit this board"] };
}

/** Gives what is wrong with the text, if it is neither a board nor a link to one. */
export function paste(text: string, goal = ""): string | null {
  if (text.length + goal.length > MAX_TEXT) return "That is too much text for one board.";
  const fragment = /^\s*https?:/i.test(text) && text.trim().replace(/^[^#]*/, "");
  try {
    if (fragment !== false) {
      add("paste", parseFragment(fragment));
      announce("The link’s board is set up.");
      return null;
    }
    const hasWalls = (wall: string): boolean =>
      text.includes(wall) &&
      !!attempt(() => readBoard(text, goal, wall).board.flat().includes(wall));
    const wall = ["#", "="].find(hasWalls) ?? WALL;
    const reading = readBoard(text, goal, wall);
    const { fixed, cost } = reading.rules ?? {};
    if (fixed || cost) throw new Error("this page takes no fixed tiles and no costs");
    add("paste", setupOf(reading, setup.value.metric, String(reading.rules?.wall ?? wall)));
    if (reading.notes.length > 0) tell(`Note: ${reading.notes.map(plainly).join("; ")}.`);
    else announce("The pasted board is set up.");
    return null;
  } catch (error) {
    return `That ${fragment === false ? "" : "link "}could not be read: ${plainly(error)}.`;
  }
}
