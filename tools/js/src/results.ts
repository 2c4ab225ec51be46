// From what the C API points at to JavaScript's values. All are copies.

import { f64, getText, i32, u32, u8 } from "./engine.js";
import { STATUSES } from "./types.js";
import type { Grid, Link, LinkTaken, Path, Point, Status } from "./types.js";

export const REACHABLE = STATUSES.indexOf("reachable");

// Where the members of a gr_path are: in doubles for its lengths, and in 32-bit words for the rest.
export const PATH = {
  words: 20,
  length: 0,
  distance: 1,
  straight: 4,
  diagonal: 6,
  turns: 8,
  status: 10,
  start: 11,
  goal: 12,
  snapped: 13,
  waypoints: 14,
  cells: 16,
  links: 18,
} as const;
const LINK_WORDS = 3;
const LINK_INFO_BYTES = 72;
const SNAPPED_START = 1;
const SNAPPED_GOAL = 2;

const int64At = (word: number) => u32[word] + 2 ** 32 * i32[word + 1];

// At `word` is a pointer, and then a count.
function pointsAt(word: number, dimensions: number): Point[] {
  const numbers = f64;
  const points = new Array<Point>(u32[word + 1]);
  for (let i = 0, at = u32[word] >>> 3; i < points.length; i++, at += dimensions) {
    points[i] = dimensions === 2 ? [numbers[at], numbers[at + 1]] : [numbers[at], numbers[at + 1], numbers[at + 2]];
  }
  return points;
}

function linksAt(word: number): LinkTaken[] {
  const links: LinkTaken[] = [];
  for (let at = u32[word] >>> 2; links.length < u32[word + 1]; at += LINK_WORDS) {
    const name = getText(u32[at + 2]);
    links.push({ link: i32[at], waypoint: i32[at + 1], ...(name && { name }) });
  }
  return links;
}

/** Path `i` of those that the pointer at `output` leads to. */
export function getPath(output: number, i: number, dimensions: number): Path {
  const word = (u32[output >>> 2] >>> 2) + i * PATH.words;
  const status = i32[word + PATH.status];
  const waypoints = pointsAt(word + PATH.waypoints, dimensions);
  const path: Path = {
    status: STATUSES[status],
    length: f64[word / 2 + PATH.length],
    distance: f64[word / 2 + PATH.distance],
    waypoints,
    links: linksAt(word + PATH.links),
    start: i32[word + PATH.start],
    goal: i32[word + PATH.goal],
  };
  if (int64At(word + PATH.straight) >= 0) {
    path.straight = int64At(word + PATH.straight);
    path.diagonal = int64At(word + PATH.diagonal);
  }
  if (int64At(word + PATH.turns) >= 0) path.turns = int64At(word + PATH.turns);
  if (status !== REACHABLE && waypoints.length > 0) path.nearest = waypoints.at(-1);
  if (i32[word + PATH.snapped] & SNAPPED_START) path.snappedFrom = waypoints[0];
  if (i32[word + PATH.snapped] & SNAPPED_GOAL) path.snappedTo = waypoints.at(-1);
  if (u32[word + PATH.cells + 1] > 0) path.cells = pointsAt(word + PATH.cells, dimensions);
  return path;
}

export const getPaths = (output: number, count: number, dimensions: number): Path[] =>
  Array.from({ length: count }, (_, i) => getPath(output, i, dimensions));

/** From a pointer to some gr_link_info, and then their count. */
export function getLinks(output: number, dimensions: number): Link[] {
  const [first, count] = u32.subarray(output >>> 2);
  return Array.from({ length: count }, (_, i) => {
    const address = first + i * LINK_INFO_BYTES;
    const pointAt = (offset: number) => [...getDoubles(address + offset, dimensions)] as unknown as Point;
    const [link, oneWay, ...texts] = u32.subarray((address + 56) / 4, (address + LINK_INFO_BYTES) / 4);
    const [name, group] = texts.map(getText);
    const cost = f64[(address + 48) / 8];
    return { link, from: pointAt(0), to: pointAt(24), cost, oneWay: oneWay !== 0, ...(name && { name }), ...(group && { group }) };
  });
}

export const getBytes = (address: number, count: number): Uint8Array => u8.slice(address, address + count);
export const getInts = (address: number, count: number): Int32Array => i32.slice(address / 4, address / 4 + count);
export const getDoubles = (address: number, count: number): Float64Array => f64.slice(address / 8, address / 8 + count);

/** The name of one status, or the codes of a batch. */
export const getStatuses = (address: number, count: number, isOne: boolean): Status | Uint8Array =>
  isOne ? STATUSES[u8[address]] : getBytes(address, count);

export const GRID_BYTES = 12;

export function getGrid<T>(output: number, getValues: (address: number, count: number) => T): Grid<T> {
  const [address, width, height] = u32.subarray(output >>> 2);
  return { values: getValues(address, width * height), width, height };
}

export function inCamelCase(answer: object): object {
  const members = Object.entries(answer).map(([key, value]: [string, unknown]) => [
    key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    value?.constructor === Object ? inCamelCase(value) : value,
  ]);
  return Object.fromEntries(members) as object;
}
