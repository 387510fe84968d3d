/** A player who does anything at all. WALKS sets how many seeds are tried. */

import type { Page } from "@playwright/test";
import type { Work } from "../page/state/model.js";
import { game, screenshot } from "./screenshot.js";
import { expect, press, test, title, visit } from "./support.js";

const [WALKS, STEPS] = [Number(process.env.WALKS ?? 4), 150];
const BOARDS = [
  "2 3 4/1 5 0/7 6 8",
  "1 2 3/4 5 6/8 7 0",
  "4 1 2/0 5 3",
  "1 2/0 3",
  "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12",
  "1 2 3 4 5/6 7 8 9 10/11 12 0 13 14/16 17 18 19 15",
  "1 2 2/3",
];
const KEYS = ["ArrowUp", "ArrowLeft", "Shift+ArrowDown", "ArrowRight", "1", "3", "Backspace"];
/** These go to other work, and so are not changes to be undone. */
const TRAVEL = /^(Undo|Redo|Back|Cancel|Close|Done)$|\dx\d/;

/** What is on the screen, and what is stored for it, at one instant after the page has settled. */
function look(page: Page) {
  return page.evaluate(async () => {
    do await new Promise((resolve) => setTimeout(resolve, 25));
    while (document.querySelector(".notice.busy"));
    const text = (selector: string) => document.querySelector(selector)?.textContent ?? "";
    const { id, screen } = history.state;
    const stored: Work = JSON.parse(localStorage[`npuzzle 2 puzzle ${id}`]).work;
    const { setup, entries, made, played, solution } = stored;
    const cells = [...document.querySelectorAll("table button")].map((it) => it.ariaLabel ?? "");
    return {
      screen,
      // What a search finds may arrive at any time, so only the moves that were shown count.
      work: { id, setup, entries, made, steps: solution?.moves.slice(0, played) ?? "" },
      title: text(".prompt h2"),
      help: text(".prompt p"),
      faces: cells.map((name) => name.split(",")[0]?.replace("piece ", "") ?? ""),
      arrows: cells.filter((name) => name.includes("slide")).length,
      moves: document.querySelector<HTMLTextAreaElement>(".moves")?.value ?? "",
    };
  });
}

type Seen = Awaited<ReturnType<typeof look>>;

/** Slides the tiles by the moves that are shown, with no help from the library. */
function expectStepsToSolve({ title, help, faces, arrows, moves, work: { setup } }: Seen): void {
  const step = Number(help.match(/^Step (\d+)/)?.[1]);
  const pushes = [...moves.matchAll(/([UDLR])(\d*)/g)].slice(step - 1);
  expect(title.split(" ").at(-1)?.[0]?.toUpperCase()).toBe(pushes[0]?.[1]);
  const board = [...faces];
  for (const [index, [, way, count]] of pushes.entries()) {
    const offset = { U: setup.columns, D: -setup.columns, L: 1, R: -1 }[way as "U"];
    for (let tile = 0; tile < (index === 0 ? arrows : Number(count || 1)); tile++) {
      const gap = board.indexOf("gap");
      const row = (cell: number) => Math.floor(cell / setup.columns);
      if (Math.abs(offset) === 1) expect(row(gap + offset)).toBe(row(gap));
      [board[gap], board[gap + offset]] = [board[gap + offset] ?? "off the board", "gap"];
    }
  }
  const kind = (face: string | null, cell: number) =>
    setup.free.includes(cell)
      ? "?"
      : (setup.alike.find((it) => it.includes(`${face}`)) ?? face ?? "gap");
  expect(board.map(kind)).toEqual(setup.goal.map(kind));
}

for (let seed = 1; seed <= WALKS; seed++) {
  test(`random taps, pastes, reloads and Backs: seed ${seed}`, async ({ page, site }) => {
    let state = seed * 7919;
    const below = (limit: number): number => {
      state = (state * 48271) % 0x7fffffff;
      return state % limit;
    };
    const any = <Item>(items: Item[]): Item => items[below(items.length)] as Item;
    await visit(page);
    const small = { zoom: 0.5 };
    const pictures = [
      await screenshot(page, 0.25),
      await game(page, "painting", "2 3 4/1 5 0/7 6 8", small),
      await game(page, "painting", "2 3 4/1 5 8/7 6 0", small),
      await game(page, "numbers", "2 3 4/1 5 8/7 6 0", small),
    ].map(({ buffer }) => buffer.toString("base64"));

    const tapAny = async (selector: string): Promise<string> => {
      const name = await page.locator(selector).evaluateAll((all, choice) => {
        const button = all[choice % all.length] as HTMLElement | undefined;
        const name = button?.ariaLabel ?? button?.textContent?.trim() ?? "nothing";
        if (!/^Picture|Find my place|another picture/.test(name)) button?.click();
        return name;
      }, below(1e6));
      return TRAVEL.test(name) ? `travel by ${name}` : `tap ${name}`;
    };
    const drop = async (text: string, jpeg = ""): Promise<string> => {
      await page.evaluate(
        ([text = "", jpeg = ""]) => {
          const clipboardData = new DataTransfer();
          const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
          if (jpeg) clipboardData.items.add(new File([bytes], "game.jpg"));
          else clipboardData.setData("text/plain", text);
          document.body.dispatchEvent(
            new ClipboardEvent("paste", { clipboardData, bubbles: true }),
          );
        },
        [text, jpeg],
      );
      return `paste ${text}`;
    };
    const choose = async (): Promise<string> => {
      await page.locator("select:not(.card .end *)").evaluateAll(
        (all, [which = 0, option = 0]) => {
          const select = all[which % all.length] as HTMLSelectElement | undefined;
          if (select) select.selectedIndex = option % select.length;
          select?.dispatchEvent(new Event("change"));
        },
        [below(1e6), below(3)],
      );
      return "choose";
    };
    const act = async (): Promise<string> => {
      const roll = below(100);
      if (roll < 30) return tapAny("table button, .keypad button");
      if (roll < 45) return tapAny("main button:not(table *, [aria-disabled=true])");
      if (roll < 53) return tapAny(".actions .primary");
      if (roll < 69) return tapAny("nav button");
      if (roll < 75) return tapAny(".tools button");
      if (roll < 79) return choose();
      if (roll < 81) return drop(any(BOARDS));
      if (roll < 83) {
        await drop("", any(pictures));
        expect((await look(page)).screen).toMatch(/confirm|crop/);
        return "paste a picture";
      }
      if (roll < 85) {
        await page.evaluate((board) => location.assign(`#board=${board}`), any(BOARDS));
        return "follow a link";
      }
      if (roll < 91) return page.keyboard.press(any(KEYS)).then(() => "press a key");
      await (roll < 95 ? page.reload() : roll < 99 ? page.goBack() : page.goForward());
      if (!page.url().startsWith(site)) await page.goForward();
      await expect(title(page)).toBeVisible();
      return roll < 95 ? "reload" : "travel by the browser";
    };

    const [log, checked] = [[] as string[], { undos: 0, steps: 0 }];
    let before = await look(page);
    for (let step = 0; step < STEPS; step++) {
      const action = await act();
      let after = await look(page);
      log.push(`${action}: ${after.title}`);
      const story = log.slice(-8).join("\n");
      if (action === "reload")
        expect([after.screen, after.work], story).toEqual([before.screen, before.work]);
      if (
        !action.startsWith("travel") &&
        JSON.stringify(after.work) !== JSON.stringify(before.work)
      ) {
        await press(page, "Undo");
        const undone = await look(page);
        expect(undone.work, story).toEqual(before.work);
        if (undone.screen === before.screen && !undone.screen.startsWith("tap")) {
          expect(undone.faces, story).toEqual(before.faces);
        }
        await press(page, "Redo");
        const { work } = after;
        after = await look(page);
        expect(after.work, story).toEqual(work);
        checked.undos++;
      }
      if (after.help.startsWith("Step ")) {
        expectStepsToSolve(after);
        checked.steps++;
      }
      before = after;
    }
    expect(checked.undos).toBeGreaterThan(0);
    expect(checked.steps).toBeGreaterThan(0);
  });
}
