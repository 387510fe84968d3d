export { SolverWorker } from "./background.js";
export * from "./calls.js";
export { PlanKeeper } from "./keeper.js";
export { init } from "./module.js";
export type * from "./types.js";
