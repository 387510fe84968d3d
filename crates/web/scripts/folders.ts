import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const CHECKOUT: string = fileURLToPath(new URL("../../..", import.meta.url));
/** Cargo's target folder, as `cargo xtask web` gives it. */
export const TARGET: string = process.env.NPUZZLE_TARGET ?? join(CHECKOUT, "target");
export const PAGE: string = join(TARGET, "web");
export const PACKAGE: string = join(TARGET, "npm");
