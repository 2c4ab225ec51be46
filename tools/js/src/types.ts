/** In the order of their codes, which batches give. A query's status is the first that applies. */
export const STATUSES = [
  "start-outside",
  "goal-outside",
  "start-blocked",
  "goal-blocked",
  "unreachable",
  "reachable",
  "too-far",
] as const;
export type Status = (typeof STATUSES)[number];

/** In the map's own units. A map with floors needs the floor. */
export type Point = readonly [x: number, y: number] | readonly [x: number, y: number, floor: number];
/** Both corners are included. */
export type Rect =
  | readonly [x1: number, y1: number, x2: number, y2: number]
  | readonly [x1: number, y1: number, x2: number, y2: number, floor: number];

export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** A list of points, or a typed array with the numbers of each in turn. */
export type Points = readonly Point[] | NumberArray;
/** A cell, a rectangle, a list of either, or a typed array with the numbers of each rectangle. */
export type Places = Point | Rect | readonly (Point | Rect)[] | NumberArray;
/** A value for each cell: in rows, or row after row in one array. */
export type Values = ArrayLike<number | boolean> | readonly ArrayLike<number | boolean>[];
/** Values, or the rows of a text picture such as `"..#"`. */
export type Tiles = Values | readonly string[];
/** A rectangle of the map, or a floor. */
export type Window = Rect | number | { window?: Rect | number | string };
/** A file's bytes, or its text. */
export type Bytes = ArrayBufferView | ArrayBuffer | string;

/** Called many times a second during long work. `total` is 0 if it is unknown. `false` cancels. */
export type OnProgress = (stage: string, done: number, total: number) => boolean | void;

export interface UnitOptions {
  /** Of places and lengths. By default the map's own, such as metres. */
  units?: "map" | "cells";
}

export interface Movement extends UnitOptions {
  /** What a diagonal step needs, or `"any"` for straight legs at any angle. */
  diagonal?: "never" | "clear" | "graze" | "squeeze" | "any";
  diagonalCost?: "sqrt2" | 1;
  /** The mover is a square with this many cells a side. */
  agent?: number;
  /** The mover is a disc. */
  radius?: number;
  stepCost?: "entered" | "mean";
  /** On the globe, the unit of lengths. */
  lengths?: "km" | "m" | "nmi" | "mi";
}

export interface SearchOptions {
  method?: "auto" | "sparse" | "bfs" | "dijkstra";
  /** In bytes, or such as `"200M"`. */
  maxSearchMemory?: number | string;
}

export type Heading = "+x" | "-x" | "+y" | "-y";

export interface TurnOptions {
  /** What each quarter turn adds to the length, with `diagonal: "never"`. */
  turnCost?: number;
  /** How the mover faces at the start. */
  leave?: Heading;
  /** How it must face at the end. */
  arrive?: Heading;
}

/** A question that brings its own movement costs a build of the map. */
export interface ReachOptions extends Movement {
  /** Ends that cannot reach each other may each move this far, to cells that can. */
  snap?: number;
}

export interface LengthOptions extends ReachOptions, SearchOptions, TurnOptions {
  /** If the goal cannot be reached, get as near as possible. */
  nearest?: boolean;
}

export interface PathOptions extends LengthOptions {
  /** Give every cell too. */
  cells?: boolean;
}

/** The sources are starts or goals. The two differ only on terrain and with one-way links. */
export type FieldOptions = ({ starts: Places; goals?: never } | { goals: Places; starts?: never }) &
  ReachOptions &
  SearchOptions & {
    /** Give no lengths over this. A short limit is much faster. */
    limit?: number;
  };

export interface EditOptions extends UnitOptions {
  /** An edit changes only its own group. By default that is the map's own obstacles. */
  group?: string;
}

export interface ShapeOptions extends EditOptions {
  /** Every cell that the shape touches, or only those whose centres it holds. */
  cover?: "touched" | "centre";
}

export interface LinkOptions extends EditOptions {
  cost: number;
  oneWay?: boolean;
  name?: string;
}

export interface DrawOptions extends Movement, SearchOptions, TurnOptions {
  from?: Point | readonly Point[];
  to?: Point | readonly Point[];
  /** A rectangle, or a floor. */
  window?: Rect | number;
  /** In pixels. */
  width?: number;
  nearest?: boolean;
  breach?: boolean;
  cuts?: boolean;
  rooms?: boolean;
  /** Shade by the length from `from`, or to `to`. */
  field?: boolean;
  limit?: number;
}

/** What every way to make a world takes. Its movement and search become the defaults. */
export interface WorldOptions extends Movement, SearchOptions, TurnOptions {
  maxRooms?: number;
  onProgress?: OnProgress;
}

export interface TileOptions {
  /** The values or tiles that are obstacles, or a test such as `">0"`. */
  blocked?: number | string | readonly (number | string)[];
  /** The values or tiles that are passable, with their costs; or the values are the costs. */
  costs?: Readonly<Record<string, number>> | "values";
  /** The tiles name the free cells. */
  invert?: boolean;
}

export interface CreateOptions extends WorldOptions, TileOptions {
  /** In cells. Tiles in rows need neither, and those in one array need only the width. */
  width?: number;
  height?: number;
  /** The first and last cells instead, or `"open"` for the whole range of coordinates. */
  bounds?: Rect | "open";
  /** Without `blocked` or `costs`, every value but 0 is an obstacle. */
  tiles?: Tiles;
  /** In place of `tiles`: a number of empty floors, or the tiles of each from floor 0. */
  floors?: number | readonly Tiles[];
}

/** The command's flags for reading a map. Those that name files find them in `files`. */
export interface ReadOptions extends WorldOptions, TileOptions {
  /** The file's name, whose extension gives its format. */
  name?: string;
  /** Anything but plain text needs this, or a name. */
  format?: "list" | "picture" | "matrix" | "movingai" | "image" | "gri" | "npy" | "json" | "tiled" | "geojson" | "asc";
  files?: Readonly<Record<string, Bytes>>;
  /** Such as `"100x100"`. */
  size?: string;
  bounds?: Rect | "open";
  clip?: boolean;
  columns?: readonly string[];
  layer?: string | readonly string[];
  resolution?: number;
  extent?: Rect;
  cover?: "touched" | "centre";
  surface?: "plane" | "globe";
  add?: string | readonly string[];
  clear?: string | readonly string[];
  floor?: string | readonly string[];
  links?: string;
  terrain?: string;
}

export type MapKind =
  | "caves"
  | "coast"
  | "city"
  | "scatter"
  | "blocks"
  | "rings"
  | "clusters"
  | "comb"
  | "serpentine"
  | "maze"
  | "zones";

export interface GenerateOptions extends WorldOptions {
  width: number;
  height: number;
  seed?: number;
  count?: number;
  transpose?: boolean;
}

export interface Link {
  /** Its number, which removing others does not change. */
  link: number;
  from: Point;
  to: Point;
  cost: number;
  oneWay: boolean;
  name?: string;
  group?: string;
}

/** A link on a path. The waypoint after `waypoint` is its other end. */
export interface LinkTaken {
  link: number;
  waypoint: number;
  name?: string;
}

export interface Path {
  status: Status;
  /** With the costs of terrain, links and turns. Infinite if there is no path. */
  length: number;
  /** Without those costs. */
  distance: number;
  /** The start, each turn, both ends of each link, and the end. Empty if there is no path. */
  waypoints: Point[];
  links: LinkTaken[];
  /** Of several starts and goals, or of a field's sources, the ones that were chosen. */
  start: number;
  goal: number;
  /** The numbers of steps, unless it runs at any angle. */
  straight?: number;
  diagonal?: number;
  /** Quarter turns, if the options count them. */
  turns?: number;
  /** Where it ends, if that is not the goal. */
  nearest?: Point;
  snappedFrom?: Point;
  snappedTo?: Point;
  cells?: Point[];
}

/** A value for each cell of a window, row after row. */
export interface Grid<T> {
  values: T;
  width: number;
  height: number;
}

/** A largest set of cells that can all reach each other. */
export interface Region {
  /** Its place in the list of regions. */
  region: number;
  cells: number;
  bounds: Rect;
  sample: Point;
}

/** The fewest cells whose clearing lets one point reach another. */
export interface Breach {
  rects: Rect[];
  cells: number;
}

/** The answer of a request, as `gridreach live` gives it. */
export type Answer = Record<string, unknown>;

export interface Info {
  bounds: Rect;
  cellBounds: Rect;
  diagonal: NonNullable<Movement["diagonal"]>;
  agent: number;
  radius: number;
  terrain: boolean;
  /** The names of those that hold anything. */
  groups?: string[];
  /** The bounds of each, on a map with floors. */
  floors?: Rect[];
  /** Grows with each change. */
  version: number;
  /** The number of marks. */
  undo: number;
  [more: string]: unknown;
}
