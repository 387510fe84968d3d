/** The npm package, packed and then installed outside the checkout. */

import { execSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import type * as Package from "../package/index.js";
import { serve } from "../scripts/server.js";
import { blocks, installedGame, MANUAL, printedBy, promised } from "./game.js";
import { game as drawGame, GRID, HEIGHT, type Upload, WIDTH } from "./screenshot.js";
import { command, expect, RANDOM_5X5, test } from "./support.js";

let game: string;
let npuzzle: typeof Package;

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  game = installedGame();
  writeFileSync(join(game, "main.js"), 'export * from "npuzzle";');
  npuzzle = await import(pathToFileURL(join(game, "main.js")).href);
});

test.afterAll(() => rmSync(dirname(game), { recursive: true }));

test("the examples print what they say, and pass a strict type check", () => {
  const pages = [join(game, "node_modules/npuzzle/README.md"), MANUAL];
  const examples = pages.flatMap((page) => blocks(page, "js"));
  expect(examples.length).toBeGreaterThan(2);
  for (const example of examples) {
    const said = promised(example).map((line) => `${line}\n`);
    expect(said.length).toBeGreaterThan(0);
    writeFileSync(join(game, "example.js"), example);
    expect(printedBy(join(game, "example.js"))).toBe(said.join(""));
    const misuse =
      '// @ts-expect-error\n(await import("npuzzle")).solve("1 2/3 0", { metric: "fast" });';
    writeFileSync(join(game, "example.ts"), example + misuse);
    execSync("tsc --strict --noEmit --module nodenext example.ts", { cwd: game, stdio: "inherit" });
  }
});

async function pixelsOf(page: Page, { buffer }: Upload): Promise<Package.Pixels> {
  const data = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen?.drawImage(image, 0, 0);
    return new Uint8Array(pen?.getImageData(0, 0, image.width, image.height).data ?? []);
  }, new Uint8Array(buffer));
  return { width: WIDTH / 2, height: HEIGHT / 2, data };
}

test("it reads a screenshot, finds its pieces again, and straightens it", async ({ page }) => {
  const shot = async (art: "painting" | "numbers", board: string): Promise<Package.Pixels> =>
    pixelsOf(page, await drawGame(page, art, board, { zoom: 0.5 }));
  const [left, top, side] = [GRID.left / 2, GRID.top / 2, GRID.side / 2];
  const [right, bottom] = [left + side, top + side];

  const image = await shot("painting", "4 1 3/2 0 5/7 8 6");
  const reading = await npuzzle.readImage(image);
  expect(reading).toMatchObject({ kind: "picture", alike: [], sure: expect.any(Boolean) });
  expect(reading.board.flat()).toEqual([4, 1, 3, 2, 0, 5, 7, 8, 6]);
  expect(reading.box).toEqual([left, top, right, bottom].map((edge) => expect.closeTo(edge, -1)));
  expect(npuzzle.solve(reading.puzzle).moves).toBe("lurdrd");

  const earlier = { image, box: reading.box, size: "3x3", gap: 4 } as const;
  const again = await npuzzle.findAgain(await shot("painting", "4 1 3/2 8 5/7 0 6"), earlier);
  expect(again?.board.flat()).toEqual([1, 2, 3, 4, 8, 6, 7, 0, 9]);
  const numbers = await shot("numbers", "1 2 3/4 8 6/7 0 9");
  expect(await npuzzle.findAgain(numbers, earlier)).toBeNull();
  expect(await npuzzle.readImage(numbers)).toMatchObject({
    kind: "numbers",
    goal: [
      [1, 2, 3],
      [4, 0, 6],
      [7, 8, 9],
    ],
    puzzle: "goal: 1 2 3/4 _ 6/7 8 9\n1 2 3/4 8 6/7 _ 9",
  });

  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ] as const;
  const straight = await npuzzle.straighten(image, corners);
  const hints = { crop: straight.box, size: "3x3" } as const;
  expect((await npuzzle.readImage(straight.image, hints)).board).toEqual(reading.board);
});

test("a bad image or hint is refused by name, and a reading can be aborted", async () => {
  const plain = { width: 90, height: 90, data: new Uint8Array(90 * 90) };
  for (const [image, options, message] of [
    [plain, {}, "no board was found"],
    [{ ...plain, width: 91 }, {}, "pixels must be"],
    [{ ...plain, width: -90 }, {}, "an image needs a width"],
    ["game.png", {}, "an image needs a width"],
    [plain, { finished: {} }, "an image needs a width"],
    [plain, { crop: [50, 0, 40, 90] }, "left,top,right,bottom"],
    [plain, { size: "big" }, "size"],
    [plain, { sise: "3x3" }, "sise"],
    [plain, { signal: AbortSignal.abort() }, "aborted"],
  ] as [Package.Pixels, object, string][]) {
    await expect(npuzzle.readImage(image, options)).rejects.toThrow(message);
  }
  await expect(
    npuzzle.straighten(plain, [
      [0, 0],
      [0, 9],
      [9, 9],
      [9, 0],
    ]),
  ).rejects.toThrow("clockwise");
});

test("it runs in a browser", async ({ page }) => {
  writeFileSync(join(game, "index.html"), "<!doctype html>");
  const server = await serve(game, 0);
  await page.goto(server.url);
  const moves = page.evaluate(`import("./node_modules/npuzzle/index.js").then(async (npuzzle) => {
    const { rest } = await new npuzzle.PlanKeeper().hint("1 2 3/4 0 6/7 5 8");
    await npuzzle.init();
    const unread = await npuzzle.readImage(new ImageData(90, 90)).catch(({ message }) => message);
    return [npuzzle.solve("1 2 3/4 0 6/7 5 8").moves, rest, unread];
  })`);
  expect(await moves.finally(server.close)).toEqual([
    "dr",
    "dr",
    "no board was found in the image",
  ]);
});

for (const [size, metric, count, goal] of [
  ["2x2", "single", 11, "blank-last"],
  ["3x3", "single", 600, "spiral"],
  ["5x2", "single", 20, "blank-first"],
  ["3x4", "single", 10, "blank-last"],
  ["4x4", "single", 4, "blank-last"],
  ["3x3", "multi", 20, "blank-last"],
  ["4x3", "multi", 3, "blank-first"],
  ["4x4", "single", 3, "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"],
] as const) {
  test(`its answers are the command's: ${size}, ${metric}, to ${goal}`, () => {
    const dealtTo = goal.includes("?") ? "blank-last" : goal;
    const boards = command([
      "scramble",
      `--size=${size}`,
      `--count=${count}`,
      `--goal=${dealtTo}`,
      "--seed=5",
    ]);
    const flags = ["--format=moves", `--goal=${goal}`, `--metric=${metric}`];
    const answers = boards.map((board) => npuzzle.solve(board, { goal, metric }));
    expect(answers.map(({ moves }) => moves)).toEqual(command(flags, boards.join("\n")));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set(["optimal"]));
  });
}

test("its shuffles, hints and checks are the command's", () => {
  for (const distance of [undefined, 24]) {
    const { board } = npuzzle.scramble({ size: "4x4", seed: 7, distance });
    const flags = ["--size=4x4", "--seed=7", ...(distance ? [`--distance=${distance}`] : [])];
    expect([board.map((row) => row.join(" ")).join("/")]).toEqual(command(["scramble", ...flags]));
  }
  const isUniform = (distance?: number) => npuzzle.scramble({ size: "6x6", distance }).uniform;
  expect([isUniform(), isUniform(20), isUniform(70)]).toEqual([true, true, false]);
  const board = "8 6 7/2 5 4/3 0 1";
  const json = (...words: string[]): Record<string, unknown> =>
    JSON.parse(command([...words, "--format=json", board])[0] ?? "");
  for (const metric of ["single", "multi"] as const) {
    const { length, best, after } = json("hint", `--metric=${metric}`);
    expect(npuzzle.hint(board, { metric })).toMatchObject({ length, best, after });
  }
  expect(npuzzle.check(board).reason).toBe(json("check").reason);
  const unsolvable = [1, 2, 3, 4, 5, 6, 8, 7, 0];
  expect(npuzzle.check(unsolvable)).toMatchObject({
    swap: [7, 8],
    swapCells: [7, 6],
    reaches: ["spiral"],
  });
  expect(npuzzle.solve(unsolvable)).toMatchObject({ status: "unsolvable", moves: null });
});

test("it proves a published length on pattern tables", () => {
  // The first board of R. E. Korf, "Depth-first iterative-deepening" (1985).
  let hasBuilt = false;
  const onProgress = ({ building }: Package.Progress): void => {
    hasBuilt ||= building !== null;
  };
  const answer = npuzzle.solve("edf7bc95602148a3", { goal: "blank-first", onProgress });
  expect(answer).toMatchObject({ status: "optimal", length: 57 });
  const wide = npuzzle.scramble({ size: "7x2", seed: 1 });
  expect(npuzzle.solve(wide.board, { onProgress }).status).toBe("optimal");
  expect(hasBuilt).toBe(true);
});

test("large boards are solved until the time limit", () => {
  for (const [size, metric] of [
    ["6x6", "single"],
    ["10x10", "multi"],
    ["100x100", "single"],
  ] as const) {
    const { board } = npuzzle.scramble({ size, seed: 1 });
    const answer = npuzzle.solve(board, { metric, optimal: true, timeLimit: 300 });
    expect(answer).toMatchObject({ status: "solved", stopped: "the time limit was reached" });
    expect(npuzzle.play(board, answer.moves ?? "").solved).toBe(true);
  }
});

test("progress holds ever shorter solutions, and what a listener throws ends the search", () => {
  const lengths = new Set<number>();
  const onProgress = ({ moves, length }: Package.Progress): void => {
    expect(npuzzle.play(RANDOM_5X5, moves).solved).toBe(true);
    expect(length).toBeLessThanOrEqual(Math.min(moves.length, ...lengths));
    if (lengths.add(length).size === 2) throw new Error("enough");
  };
  expect(() => npuzzle.solve(RANDOM_5X5, { optimal: true, onProgress })).toThrow(/^enough$/);
  expect(npuzzle.solve("1 2/0 3").moves).toBe("r");
});

test("a worker leaves its caller free, and can be aborted and used again", async () => {
  const [worker, stop] = [new npuzzle.SolverWorker(), new AbortController()];
  const onProgress = (): void => stop.abort(new Error("enough"));
  const endless = worker.solve(RANDOM_5X5, { optimal: true, signal: stop.signal, onProgress });
  const board = new Proxy([1, 2, 0, 3], {});
  const waiting = worker.solve(board);
  board.reverse();
  await expect(endless).rejects.toThrow("enough");
  expect((await waiting).moves).toBe("r");
  await expect(worker.hint("1 1/0 3")).rejects.toThrow("1 appears twice");
  const closed = worker.solve(RANDOM_5X5, { optimal: true });
  worker.close();
  await expect(closed).rejects.toThrow(/abort/i);
  const options = { size: "3x3", distance: 9, seed: 2 } as const;
  expect(await worker.scramble(options)).toEqual(npuzzle.scramble(options));
  worker.close();
});

for (const metric of ["single", "multi"] as const) {
  test(`hints keep to one plan until the player leaves it: ${metric}`, async () => {
    const keeper = new npuzzle.PlanKeeper({ metric, timeLimit: 0 });
    let { board } = npuzzle.scramble({ size: "6x6", seed: 1 });
    const first = await keeper.hint(board);
    const [saved, lengths] = [JSON.stringify(keeper.plan), [] as number[]];
    const strayed = npuzzle.play(board, "").legal.find(({ moves }) => moves[0] !== first?.moves[0]);
    const elsewhere = npuzzle.play(board, strayed?.moves ?? "").board;
    const other = await keeper.hint(elsewhere);
    expect(npuzzle.play(elsewhere, other?.rest ?? "").solved).toBe(true);
    keeper.plan = JSON.parse(saved);
    for (let hint = await keeper.hint(board); hint; hint = await keeper.hint(board)) {
      lengths.unshift(hint.length);
      board = npuzzle.play(board, hint.moves).board;
    }
    expect(lengths).toEqual(Array.from({ length: first?.length ?? 0 }, (_, index) => index + 1));
    expect(npuzzle.play(board, "").solved).toBe(true);
    expect(await keeper.hint("2 1/3 0")).toBeNull();
  });
}

test("a keeper drops a plan of other rules, and a hint that waits can be aborted", async () => {
  const board = "8 6 7/2 5 4/3 0 1";
  const [tiles, pushes] = [new npuzzle.PlanKeeper(), new npuzzle.PlanKeeper({ metric: "multi" })];
  await tiles.hint(board);
  pushes.plan = tiles.plan;
  const { length } = npuzzle.solve(board, { metric: "multi" });
  expect(await pushes.hint(board)).toMatchObject({ length, lowerBound: length });
  const [first, stop] = [tiles.hint(RANDOM_5X5), new AbortController()];
  const second = tiles.hint(RANDOM_5X5, { signal: stop.signal });
  stop.abort(new Error("enough"));
  await expect(Promise.race([first, second])).rejects.toThrow("enough");
  const plan = { board: "1 2 3/4 0 6/7 5 8", moves: "dr", done: 0, lowerBound: 0 };
  const goal = "1 2 3/4 5 6/? ? ?";
  expect(npuzzle.follow(plan, "1 2 3/4 5 6/7 0 8", { goal })?.moves).toBe("");
});

test("tiles may have any labels", () => {
  const board = [
    ["red", "sky blue"],
    [null, "red"],
  ];
  const goal = [
    ["red", "sky blue"],
    ["red", null],
  ];
  expect(npuzzle.pushes(board, npuzzle.solve(board, { goal }).moves ?? "", { goal })).toEqual([
    { moves: "r", direction: "left", cells: [3], tiles: ["red"] },
  ]);
  const level = npuzzle.scramble({ goal, distance: 3 });
  expect(level.goal).toEqual(goal);
  expect(npuzzle.solve(level.board, { goal }).length).toBe(3);
});

test("bad input throws an error that names the cause", () => {
  const { solve, scramble, play } = npuzzle;
  const board = "1 2/0 3";
  for (const [call, cause] of [
    [() => solve("1 2 3/4 5 5/7 8 0"), "5 appears twice"],
    [() => solve([1, 2, Number.NaN, 3]), "NaN"],
    [() => solve(undefined as never), "no board"],
    [() => solve(board, { timelimit: 5 } as never), "timelimit"],
    [() => solve(board, { timeLimit: -1 }), "timeLimit"],
    [() => solve(board, { metric: "fast" as never }), "metric"],
    [() => play(board, "rr"), "move 2 is illegal"],
    [() => scramble({ goal: "? ?/? ?" }), "could be found"],
    [() => scramble({ size: "101x2" }), "from 2 to 100"],
    [() => scramble({ size: "2x2", distance: 7 }), "more than 6"],
  ] as const) {
    expect(call).toThrow(cause);
  }
});

test("stages are the command's, in solutions, hints and a keeper's plan", async () => {
  const options = { stages: "fringe", metric: "multi" } as const;
  const flags = [RANDOM_5X5, "--stages=fringe", "--metric=multi", "--format=json"];
  const printed = JSON.parse(command(flags).join().replaceAll("lower_bound", "lowerBound"));
  const { moves, stages = [] } = npuzzle.solve(RANDOM_5X5, options);
  expect([moves, stages]).toEqual([printed.moves, printed.stages]);
  expect(stages).toMatchObject(npuzzle.stages(RANDOM_5X5, printed.moves, options));
  expect(npuzzle.hint(RANDOM_5X5, options).length).toBe(stages[0]?.length);
  expect((await new npuzzle.PlanKeeper(options).hint(RANDOM_5X5))?.rest).toBe(moves);
  const { stage } = npuzzle.play(RANDOM_5X5, stages[0]?.moves ?? "", options);
  expect(stage).toMatchObject({ name: "Column 1", finished: [0, 1, 2, 3, 4] });

  expect(() => npuzzle.stages(RANDOM_5X5, "u", options)).toThrow("do not solve");
  expect(() => npuzzle.solve("1 2/0 3", { ...options, goal: "1 ?/? ?" })).toThrow("no ?");
  expect(() => npuzzle.solve("1 2/0 3", { ...options, improve: 1 })).toThrow("stages");
});

test("walls, fixed tiles and costs reach every call", async () => {
  const [board, rules] = ["2 3 7 4/1 # 11 10/5 9 8 _", { wall: "#", cost: { 7: 5 } }];
  const { moves, length } = npuzzle.solve(board, rules);
  const [counted] = command([board, "--wall=#", "--cost=7=5", "--format=count"]);
  expect(String(length)).toBe(counted);
  expect(npuzzle.play(board, moves ?? "", rules)).toMatchObject({ solved: true, length });
  expect(() => npuzzle.play(board, "llu", rules)).toThrow("move 3 is illegal");
  expect(await new npuzzle.PlanKeeper(rules).hint(board)).toMatchObject({ length });
  expect(npuzzle.hint("123406758", { cost: "tile" })).toMatchObject({ length: 13, best: ["d"] });
  expect(npuzzle.solve("123456078", { cost: new Map([[7, 30]]) as never }).length).toBe(31);
  expect(npuzzle.check("152483706", { fixed: [5] }).reason).toContain("tile 5 is fixed");
  const dealt = npuzzle.scramble({ goal: "1 2 -1/3 4 5/6 7 0", wall: -1, distance: 9, seed: 1 });
  expect(npuzzle.solve(dealt.board, dealt.rules).length).toBe(9);
  expect(() => npuzzle.solve(board, { ...rules, cost: { 7: 0.5 } })).toThrow("cost is");
  expect(() => npuzzle.solve(board, { ...rules, metric: "multi" })).toThrow("pushes");
});
