/// <reference lib="esnext.disposable" preserve="true" />

export { GridreachError, load } from "./engine.js";
export { Field } from "./field.js";
export { STATUSES } from "./types.js";
export type * from "./types.js";
export { World } from "./world.js";
