// The files and the options that gr_open takes, from those of World.create and World.read.

import { FileType, filesOf, flatten, isText, maskOf } from "./arguments.js";
import type { File } from "./arguments.js";
import type { Bytes, CreateOptions, OnProgress, ReadOptions, TileOptions, Tiles } from "./types.js";

export interface Opening {
  files: File[];
  options: TileOptions & { onProgress?: OnProgress; [key: string]: unknown };
}

export const EMPTY_LIST = "x,y\n";

function fileOf(tiles: Tiles | undefined, name: string, { width, blocked, costs }: CreateOptions): File {
  if (tiles === undefined) return { name, data: EMPTY_LIST };
  if (isText(tiles)) return { name, data: tiles.join("\n") };
  const { flat, width: rowSize } = flatten(tiles, width);
  const cells = { name: `${name}.npy`, width: rowSize };
  if (blocked === undefined && costs === undefined) return { ...cells, type: FileType.mask, data: maskOf(flat) };
  if (flat instanceof Uint8Array) return { ...cells, type: FileType.uint8, data: flat };
  if (flat instanceof Float32Array) return { ...cells, type: FileType.float, data: flat };
  return { ...cells, type: FileType.double, data: Float64Array.from(flat) };
}

export function toCreate(given: CreateOptions): Opening {
  const { width, height, tiles, floors, ...options } = given;
  if (tiles !== undefined && floors !== undefined) throw new TypeError("give tiles or floors, not both");
  const all = typeof floors === "number" ? Array<undefined>(floors).fill(undefined) : (floors ?? [tiles]);
  if (all.length === 0) throw new RangeError("a world needs a floor");
  const hasSize = width !== undefined && height !== undefined;
  if (all[0] === undefined && !hasSize && options.bounds === undefined) {
    throw new TypeError("give a width and a height, or bounds, or tiles");
  }
  const files = all.map((floor, i) => fileOf(floor, floors === undefined ? "tiles" : `floor ${i}`, given));
  const size = hasSize ? `${width}x${height}` : undefined;
  const floor = files.length > 1 ? files.slice(1).map(({ name }) => name) : undefined;
  return { files, options: { size, floor, format: all.every(isText) ? "picture" : undefined, ...options } };
}

export function toRead(data: Bytes, { name = "the map", files, ...options }: ReadOptions): Opening {
  if ("floors" in options) throw new TypeError("to read floors, name their files in floor, and give them in files");
  return { files: [{ name, data }, ...filesOf(files).filter((file) => file.name !== name)], options };
}

/** The engine takes costs as a list, such as `["S=3"]`. */
export const listOfCosts = (costs: TileOptions["costs"]): unknown =>
  costs?.constructor === Object ? Object.entries(costs).map(([tile, cost]) => `${tile}=${cost}`) : costs;
