// The WebAssembly module, and how arguments and errors cross into it and back.

import type { OnProgress } from "./types.js";

type CFunction = (...numbers: number[]) => number;
type Exports = { memory: WebAssembly.Memory } & Record<
  "_initialize" | "malloc" | "free" | "watch" | "view" | `gr_${string}`,
  CFunction
>;

const CODES = ["invalid", "over-limit", "cancelled", "internal"] as const;

/** A call that the engine refused. The world is as it was before it. */
export class GridreachError extends Error {
  override readonly name = "GridreachError";

  constructor(
    message: string,
    /** Running out of memory is `"over-limit"`. */
    readonly code: (typeof CODES)[number],
  ) {
    super(message);
  }
}

/** @internal The functions of c.h. */
export let c: Exports;
/** @internal Views of the module's memory. Any call or allocation may replace them. */
export let u8: Uint8Array, i32: Int32Array, u32: Uint32Array, f64: Float64Array;

const PAGE_BYTES = 1 << 16;
const SCRATCH_BYTES = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

let loading: Promise<void> | undefined;
// A call's small arguments take turns in the scratch space, and its big ones are allocated.
let scratch = 0;
let scratchUsed = 0;
const allocated: number[] = [];
let isBusy = false;
let watcher: OnProgress | undefined;
let thrownByWatcher: { error: unknown } | undefined;

function makeViews() {
  const { buffer } = c.memory;
  u8 = new Uint8Array(buffer);
  i32 = new Int32Array(buffer);
  u32 = new Uint32Array(buffer);
  f64 = new Float64Array(buffer);
}

// The module takes only the pages that it needs, and each growth may set off a collection.
function growAhead() {
  try {
    c.memory.grow(Math.ceil(c.memory.buffer.byteLength / PAGE_BYTES / 4));
  } catch {
    // Near the limit, it goes on a little at a time.
  }
  makeViews();
}

// An exception must not unwind the engine, so it cancels the call and is thrown afterwards.
function progress(_context: number, stage: number, done: number, total: number) {
  try {
    return !thrownByWatcher && watcher?.(getText(stage), done, total) !== false;
  } catch (error) {
    thrownByWatcher = { error };
    return false;
  }
}

const NOT_SUPPORTED = 58;

const imports = {
  // Abseil would ask the third for a stack trace.
  env: { emscripten_notify_memory_growth: growAhead, progress, emscripten_asm_const_int: () => 0 },
  // The C library asks for these. The engine only times its stages, and has no files.
  wasi_snapshot_preview1: {
    clock_time_get(_clock: number, _precision: bigint, time: number) {
      new DataView(u8.buffer).setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count: number, bytes: number) {
      u32[count >>> 2] = u32[bytes >>> 2] = 0;
      return 0;
    },
    environ_get: () => 0,
    fd_close: () => NOT_SUPPORTED,
    fd_seek: () => NOT_SUPPORTED,
    fd_write: () => NOT_SUPPORTED,
  },
};

type Source = URL | string | BufferSource | WebAssembly.Module;
type NodeProcess = { getBuiltinModule(name: "fs"): { readFileSync(url: URL): BufferSource } };

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!(source instanceof URL || typeof source === "string")) return WebAssembly.compile(source);
  // Asked for as it runs, so that bundlers see no import of Node's.
  const { process } = globalThis as { process?: NodeProcess };
  if (process && String(source).startsWith("file:")) {
    return new WebAssembly.Module(process.getBuiltinModule("fs").readFileSync(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${String(source)}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(source: Source) {
  c = (await WebAssembly.instantiate(await compile(source), imports)).exports as Exports;
  makeViews();
  c._initialize();
  scratch = c.malloc(SCRATCH_BYTES);
}

/**
 * Loads the engine, once. Making a world does this, so call it only to start early, or to say where
 * `gridreach.wasm` is if it is not beside this file.
 */
export function load(source?: Source): Promise<void> {
  loading ??= start(source ?? new URL("./gridreach.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @internal Runs one call of the package. What `work` puts in memory lasts until it returns. */
export function call<T>(onProgress: OnProgress | undefined, work: () => T): T {
  if (isBusy) throw new Error("gridreach cannot be used from inside onProgress");
  isBusy = true;
  watcher = onProgress;
  if (onProgress) c.watch(1);
  try {
    return work();
  } finally {
    if (onProgress) c.watch(0);
    while (allocated.length > 0) c.free(allocated.pop()!);
    scratchUsed = 0;
    watcher = thrownByWatcher = undefined;
    isBusy = false;
  }
}

/** @internal Throws unless a gr_result is GR_OK. */
export function check(result: number) {
  if (thrownByWatcher) throw thrownByWatcher.error;
  if (result === 0) return;
  // The engine speaks of its command, and of a disk.
  const message = getText(c.gr_last_error())
    .replace(/^live has no key/, "a world has no option")
    .replace("there is no such file", "there is no such file in files");
  throw new GridreachError(message, CODES[result - 1]);
}

/** @internal Room for a call's argument or output, aligned for any number. */
export function reserve(bytes: number): number {
  if (bytes <= SCRATCH_BYTES - scratchUsed) {
    const address = scratch + scratchUsed;
    scratchUsed += (bytes + 7) & ~7;
    return address;
  }
  const address = bytes < 2 ** 31 ? c.malloc(bytes) >>> 0 : 0;
  if (address === 0) throw new GridreachError("out of memory", "over-limit");
  allocated.push(address);
  return address;
}

/** @internal */
export function putBytes(bytes: Uint8Array): number {
  const address = reserve(bytes.length);
  u8.set(bytes, address);
  return address;
}

/** @internal */
export function putWords(words: readonly number[]): number {
  const address = reserve(4 * words.length);
  u32.set(words, address >>> 2);
  return address;
}

/** @internal */
export const encode = (text: string): Uint8Array => encoder.encode(text);

/** @internal */
export function putText(text: string): number {
  const most = 3 * text.length;
  const address = reserve(most + 1);
  u8[address + encoder.encodeInto(text, u8.subarray(address, address + most)).written] = 0;
  return address;
}

/** @internal */
export function getText(address: number): string {
  return decoder.decode(u8.subarray(address >>> 0, u8.indexOf(0, address >>> 0)));
}
