/** The solver's module, as `unpack` takes it. A file of its own, so that it is loaded only if wanted. */

declare const SOLVER_PACKED: string;

export default SOLVER_PACKED as string;
