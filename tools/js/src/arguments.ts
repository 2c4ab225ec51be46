// From JavaScript's values to the flat arrays and the JSON that the C API takes.

import { encode, f64, putBytes, putText, putWords, reserve } from "./engine.js";
import type { Bytes, NumberArray, Places, Point, Points, Rect, Values, Window } from "./types.js";

const isTyped = (value: unknown): value is NumberArray => ArrayBuffer.isView(value);

/** Whether it is one point or rectangle, and not a list of them. */
export const isOne = (places: Places): places is Point | Rect => Array.isArray(places) && typeof places[0] === "number";

export const isText = (rows: unknown): rows is readonly string[] => Array.isArray(rows) && typeof rows[0] === "string";

export interface Rows {
  address: number;
  count: number;
  size: number;
}

/** Puts one row of `size` numbers, or a list of them, or a typed array. */
export function putRows(given: Places, size: number, what: string): Rows {
  if (isTyped(given)) {
    if (given.length % size !== 0) throw new TypeError(`${what} is ${size} numbers, and the array has ${given.length}`);
    const address = reserve(8 * given.length);
    f64.set(given, address >>> 3);
    return { address, count: given.length / size, size };
  }
  const rows: readonly (readonly number[])[] = isOne(given) || !Array.isArray(given) ? [given as Point] : given;
  const address = reserve(8 * size * rows.length);
  let at = address >>> 3;
  for (const row of rows) {
    for (let i = 0; i < size; i++) {
      if (row?.length !== size || typeof row[i] !== "number") {
        throw new TypeError(`${what} is an array of ${size} numbers on this map, not ${JSON.stringify(row)}`);
      }
      f64[at++] = row[i];
    }
  }
  return { address, count: rows.length, size };
}

export const putPoints = (points: Point | Points, dimensions: number): Rows => putRows(points, dimensions, "a point");

/** A typed array has rows of `typedSize` numbers. */
export function putPlaces(places: Places, dimensions: number, typedSize: number): Rows {
  if (isTyped(places)) return putRows(places, typedSize, typedSize === dimensions ? "a point" : "a rectangle");
  const rows = (isOne(places) || !Array.isArray(places) ? [places] : places) as readonly (Point | Rect)[];
  const isCell = (row: Point | Rect) => row?.length === dimensions;
  if (rows.every(isCell)) return putPoints(rows as Point[], dimensions);
  const rects = rows.map((row) => (isCell(row) ? ([row[0], row[1], ...row] as unknown as Rect) : row));
  return putRows(rects, dimensions + 2, "a rectangle");
}

// JSON has no infinity and no NaN. As null they would be passed over.
function jsonValue(_key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value).replace("Infinity", "inf");
  return isTyped(value) ? Array.from(value) : value;
}

const jsonKeys = new Map<string, string>();

function jsonKeyOf(key: string): string {
  const json = jsonKeys.get(key) ?? JSON.stringify(key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`));
  jsonKeys.set(key, json);
  return json;
}

/** Its keys may be in camelCase. */
export function putOptions(options: object | undefined): number {
  if (options === undefined) return 0;
  if (typeof options !== "object" || options === null || Array.isArray(options)) throw new TypeError("the options must be an object");
  let members = "";
  for (const [key, value] of Object.entries(options)) {
    // A replacer makes stringify several times slower, so a plain value does without.
    const json = typeof value === "object" ? JSON.stringify(value, jsonValue) : JSON.stringify(jsonValue(key, value));
    if (json !== undefined) members += `${members && ","}${jsonKeyOf(key)}:${json}`;
  }
  return putText(`{${members}}`);
}

/** For a call that has just one option, a switch. */
export function hasOnlyOption(options: Record<string, unknown> | undefined, name: string): boolean {
  const other = Object.keys(options ?? {}).find((key) => key !== name);
  if (other !== undefined) throw new TypeError(`this call has no option "${other}", but only "${name}"`);
  return Boolean(options?.[name]);
}

/** The engine's messages call it an option, so `{ window }` does too. */
export function putWindow(given: Window | undefined): number {
  const window = (given?.constructor === Object ? (given as { window?: Window }).window : given) as Rect | undefined;
  return window === undefined ? 0 : putText(String(window));
}

// Anything else would become NaN, and so an obstacle.
function checkValues(values: ArrayLike<unknown>) {
  for (let i = 0; !isTyped(values) && i < values.length; i++) {
    if (typeof values[i] !== "number" && typeof values[i] !== "boolean") {
      throw new TypeError(`a tile is a number or a boolean, not ${JSON.stringify(values[i])}; a row of text is one string`);
    }
  }
}

/** Values row after row, and the number in a row. */
export function flatten(values: Values, width: number | undefined): { flat: ArrayLike<number>; width: number } {
  if (typeof values[0] !== "object") {
    if (width === undefined || !Number.isInteger(width) || !(width > 0) || values.length % width !== 0) {
      throw new TypeError(`${values.length} tiles in one array need a width that divides them into rows`);
    }
    checkValues(values);
    return { flat: values as ArrayLike<number>, width };
  }
  const rows = values as readonly ArrayLike<number>[];
  width ??= rows[0].length;
  const flat = new Float64Array(rows.length * width);
  rows.forEach((row, y) => {
    if (row.length !== width) throw new TypeError(`row ${y} has ${row.length} tiles, and not ${width}`);
    checkValues(row);
    flat.set(row, y * width);
  });
  return { flat, width };
}

/** Bytes, of which all but 0 are obstacles. */
export const maskOf = (values: ArrayLike<number>): Uint8Array =>
  values instanceof Uint8Array ? values : Uint8Array.from(values, (value) => (Number(value) === 0 ? 0 : 1));

export const FileType = { bytes: 0, mask: 1, uint8: 2, float: 3, double: 4 } as const;

/** A gr_file. */
export interface File {
  name: string;
  data: Bytes;
  type?: number;
  width?: number;
}

function bytesOf(data: Bytes): Uint8Array {
  if (typeof data === "string") return encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data?.byteLength === "number") return new Uint8Array(data);
  throw new TypeError("a file is a Uint8Array, an ArrayBuffer or a string");
}

export const filesOf = (named: Readonly<Record<string, Bytes>> = {}): File[] =>
  Object.entries(named).map(([name, data]) => ({ name, data }));

export function putFiles(files: readonly File[]): number {
  const records = files.flatMap(({ name, data, type = FileType.bytes, width = 0 }) => {
    const bytes = bytesOf(data);
    return [putText(name), putBytes(bytes), bytes.length, type, width];
  });
  return putWords(records);
}
