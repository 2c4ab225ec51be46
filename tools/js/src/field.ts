import { hasOnlyOption, isOne, putPoints, putWindow } from "./arguments.js";
import { c, call, check, reserve, u32 } from "./engine.js";
import { Handle } from "./handle.js";
import { GRID_BYTES, getDoubles, getGrid, getInts, getPaths, getStatuses } from "./results.js";
import type { Grid, Path, Point, Points, Status, Window } from "./types.js";

/** The length between every cell and the nearest of some sources. Later edits do not change it. */
export class Field extends Handle {
  readonly #dimensions: number;

  /** @internal */
  constructor(address: number, dimensions: number) {
    super(address, c.gr_field_free);
    this.#dimensions = dimensions;
  }

  /** The places of the sources that are blocked or outside, and so give no lengths. */
  get unusableSources(): Int32Array {
    return call(undefined, () => {
      const output = reserve(8);
      check(c.gr_field_unusable(this.address, output, output + 4));
      return getInts(u32[output >>> 2], u32[(output >>> 2) + 1]);
    });
  }

  /** Infinite where no source is within the limit. */
  lengths(point: Point): number;
  lengths(points: Points): Float64Array;
  lengths(points: Point | Points): number | Float64Array {
    const lengths = this.#read(points, "lengths", getDoubles);
    return isOne(points) ? lengths[0] : lengths;
  }

  /** The place of a nearest source in their list, or -1. */
  sources(point: Point): number;
  sources(points: Points): Int32Array;
  sources(points: Point | Points): number | Int32Array {
    const sources = this.#read(points, "sources", getInts);
    return isOne(points) ? sources[0] : sources;
  }

  /** That of the best source, or `"too-far"`. A batch gives places in `STATUSES`. */
  status(point: Point): Status;
  status(points: Points): Uint8Array;
  status(points: Point | Points): Status | Uint8Array {
    return this.#read(points, "statuses", (address, count) => getStatuses(address, count, isOne(points)));
  }

  /** From the nearest start to the point, or from the point to the nearest goal. */
  path(point: Point, options?: { cells?: boolean }): Path {
    return this.paths([point], options)[0];
  }

  paths(points: Points, options?: { cells?: boolean }): Path[] {
    return call(undefined, () => {
      const { address, count } = putPoints(points, this.#dimensions);
      const output = reserve(4);
      check(c.gr_field_paths(this.address, address, count, hasOnlyOption(options, "cells") ? 1 : 0, output));
      return getPaths(output, count, this.#dimensions);
    });
  }

  /** The length of each cell of the map, of a window or of a floor. */
  toArray(window?: Window): Grid<Float64Array> {
    return call(undefined, () => {
      const output = reserve(GRID_BYTES);
      check(c.gr_field_array(this.address, putWindow(window), output));
      return getGrid(output, getDoubles);
    });
  }

  #read<T>(points: Point | Points, wanted: string, get: (address: number, count: number) => T): T {
    return call(undefined, () => {
      const { address, count } = putPoints(points, this.#dimensions);
      const output = reserve(8 * count);
      const arrays = ["lengths", "sources", "statuses"].map((name) => (name === wanted ? output : 0));
      check(c.gr_field_read(this.address, address, count, ...arrays));
      return get(output, count);
    });
  }
}
