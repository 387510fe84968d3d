export * from "./calls.js";
export * from "./images.js";
export { PlanKeeper } from "./keeper.js";
export { init } from "./module.js";
export type * from "./types.js";
export { SolverWorker } from "./worker.js";
