/** A game maker's project outside the checkout, and the examples that the manual gives them. */

import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CHECKOUT, PACKAGE } from "../scripts/folders.js";

export const MANUAL = join(CHECKOUT, "docs/web.md");

/** The page's blocks of code in one language. */
export function blocks(page: string, language: string): string[] {
  const found = readFileSync(page, "utf8").matchAll(
    new RegExp(`\`{3}${language}\n(.*?)\`{3}`, "gs"),
  );
  return [...found].map(([, code = ""]) => code);
}

/** The lines that an example's comments say it prints. */
export function promised(example: string): string[] {
  return [...example.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line = ""]) => line);
}

/** What a program prints under Node. */
export function printedBy(file: string): string {
  const env = { ...process.env, FORCE_COLOR: "0" };
  return execFileSync(process.execPath, [file], { cwd: dirname(file), env }).toString();
}

/** Gives the folder of a new game, beside a stand-in for the clone, after the manual's commands. */
export function installedGame(): string {
  const both = realpathSync(mkdtempSync(join(tmpdir(), "npuzzle-")));
  const [clone, game] = [join(both, "npuzzle"), join(both, "my-game")];
  cpSync(PACKAGE, join(clone, "target/npm"), { recursive: true });
  mkdirSync(game);
  writeFileSync(join(game, "package.json"), '{ "type": "module" }');
  const recipe = blocks(MANUAL, "sh").find((block) => block.includes("npm pack"));
  const env = { ...process.env, npm_config_offline: "true", npm_config_audit: "false" };
  execSync(`${recipe?.trim().replaceAll("\n", " && ")}`, { cwd: clone, env, stdio: "pipe" });
  return game;
}
