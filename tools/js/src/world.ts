import { filesOf, flatten, hasOnlyOption, isOne, isText, maskOf } from "./arguments.js";
import { putFiles, putOptions, putPlaces, putPoints, putRows, putWindow } from "./arguments.js";
import { c, call, check, getText, load, putBytes, putText, putWords, reserve, u32 } from "./engine.js";
import { Field } from "./field.js";
import { Handle } from "./handle.js";
import { EMPTY_LIST, listOfCosts, toCreate, toRead } from "./opening.js";
import type { Opening } from "./opening.js";
import { GRID_BYTES, PATH, REACHABLE, inCamelCase } from "./results.js";
import { getBytes, getDoubles, getGrid, getInts, getLinks, getPath, getPaths, getStatuses } from "./results.js";
import type * as T from "./types.js";
import type { Path, Places, Point, Points, Rect } from "./types.js";

const Shape = { polygon: 0, line: 1, disc: 2 } as const;
const COVER_CENTRE = 16;
const ANSWER_BYTES = 12;

const yesOrNo = (status: T.Status | Uint8Array) =>
  typeof status === "string" ? status === "reachable" : status.map((code) => (code === REACHABLE ? 1 : 0));

function getAnswer(output: number): { answer: T.Answer; bytes: Uint8Array } {
  const [json, bytes, size] = u32.subarray(output >>> 2);
  return { answer: JSON.parse(getText(json)) as T.Answer, bytes: getBytes(bytes, size) };
}

/**
 * A map that can be edited and asked about. Only making one is asynchronous. A call that throws
 * leaves it as it was. In a batch, each start goes with the goal beside it, and a single point
 * serves all.
 */
export class World extends Handle {
  /** The numbers in a point: 2, or 3 on a map with floors. */
  readonly dimensions: number;
  onProgress?: T.OnProgress;

  // `make` calls one of the functions that give a gr_world.
  private constructor(onProgress: T.OnProgress | undefined, make: (output: number) => number) {
    const address = call(onProgress, () => {
      const output = reserve(4);
      check(make(output));
      return u32[output >>> 2];
    });
    super(address, c.gr_close);
    this.dimensions = c.gr_dimensions(address);
    this.onProgress = onProgress;
  }

  static #open({ files, options: { onProgress, costs, ...rest } }: Opening): World {
    const options = { ...rest, costs: listOfCosts(costs) };
    return new World(onProgress, (output) => c.gr_open(putOptions(options), putFiles(files), files.length, output));
  }

  /** An empty world, whose size costs nothing; or one from tiles. */
  static async create(options: T.CreateOptions): Promise<World> {
    await load();
    return World.#open(toCreate(options));
  }

  /** From a map's file. */
  static async read(bytes: T.Bytes, options: T.ReadOptions = {}): Promise<World> {
    await load();
    return World.#open(toRead(bytes, options));
  }

  /** The map that `gridreach gen` makes. */
  static async generate(kind: T.MapKind, options: T.GenerateOptions): Promise<World> {
    const { width, height, seed, count, transpose, ...rest } = options;
    const maker = await World.create({ width: 1, height: 1, onProgress: rest.onProgress });
    try {
      const size = `${width}x${height}`;
      const list = maker.#write({ op: "gen", kind, size, seed, count, transpose }, "txt");
      if (kind !== "zones") return World.#open(toRead(list, { format: "list", ...rest }));
      return World.#open(toRead(EMPTY_LIST, { size, terrain: "zones", files: { zones: list }, ...rest }));
    } finally {
      maker.dispose();
    }
  }

  /** Another world, with the map as it is now and no marks. The two are then independent. */
  snapshot(): World {
    return new World(this.onProgress, (output) => c.gr_copy(this.address, output));
  }

  // Edits.

  /** Several places are one edit. One that is wholly outside the map is an error. */
  block(places: Places, options?: T.EditOptions): void {
    this.#edit(c.gr_block, places, options);
  }

  /** Clearing part of an obstacle leaves the rest. */
  clear(places: Places, options?: T.EditOptions): void {
    this.#edit(c.gr_clear, places, options);
  }

  /** Lays zones over the terrain, with one cost or one for each place. Later zones win. */
  setCost(places: Places, cost: number | ArrayLike<number>, options?: T.EditOptions): void {
    call(this.onProgress, () => {
      const { address, count, size } = putPlaces(places, this.dimensions, this.dimensions + 2);
      const costs = putRows(Float64Array.from(typeof cost === "object" ? cost : [cost]), 1, "a cost");
      check(c.gr_set_cost(this.address, address, count, size, costs.address, costs.count, putOptions(options)));
    });
  }

  /** Blocks and clears a chunk at once. Every value but 0 blocks. One flat array needs the width. */
  setTiles(origin: Point, tiles: T.Tiles, { width, ...options }: T.EditOptions & { width?: number } = {}): void {
    if (isText(tiles)) return void this.request({ ...options, op: "set", origin, rows: tiles });
    const { flat, width: rowSize } = flatten(tiles, width);
    call(this.onProgress, () => {
      const [corner, mask] = [putPoints([origin], this.dimensions).address, putBytes(maskOf(flat))];
      check(c.gr_set_tiles(this.address, corner, mask, rowSize, flat.length / rowSize, putOptions(options)));
    });
  }

  /** Lays a wire: blocks a path or its waypoints, and all within `spacing` in x and y. */
  blockPath(path: Path | Points, options: T.EditOptions & { spacing?: number } = {}): void {
    this.#layPath(path, options);
  }

  /** Lays a zone on the cells that `blockPath` would block, for a wire that is dear to cross. */
  setPathCost(path: Path | Points, cost: number, options: T.EditOptions & { spacing?: number } = {}): void {
    this.#layPath(path, { ...options, cost: Number(cost) });
  }

  blockPolygon(outline: Points, { holes = [], ...options }: T.ShapeOptions & { holes?: Points[] } = {}): void {
    this.#lay(Shape.polygon, [outline, ...holes], 0, options);
  }

  /** Nothing can squeeze through it, whatever its width. */
  blockLine(points: Points, { width = 0, ...options }: T.EditOptions & { width?: number } = {}): void {
    this.#lay(Shape.line, [points], width, options);
  }

  blockDisc(centre: Point, radius: number, options: T.ShapeOptions = {}): void {
    this.#lay(Shape.disc, [[centre]], radius, options);
  }

  setPolygonCost(outline: Points, cost: number, options: T.ShapeOptions & { holes?: Points[] } = {}): void {
    const { holes = [], ...rest } = options;
    this.#lay(Shape.polygon, [outline, ...holes], 0, { ...rest, cost: Number(cost) });
  }

  setDiscCost(centre: Point, radius: number, cost: number, options: T.ShapeOptions = {}): void {
    this.#lay(Shape.disc, [[centre]], radius, { ...options, cost: Number(cost) });
  }

  /** Adds stairs, a lift or a portal. */
  link(from: Point, to: Point, options: T.LinkOptions): void {
    this.request({ ...options, op: "link", from, to });
  }

  /** Takes away a group's obstacles, zones and links. */
  remove(group: string): void {
    this.request({ op: "remove", group });
  }

  /** Notes the map as it is now, for `undo`. Marks nest. */
  mark(): void {
    this.request({ op: "mark" });
  }

  /** Takes back the edits since the last mark, and that mark. */
  undo(): void {
    this.request({ op: "undo" });
  }

  /** Changes how the mover moves, which costs a build of the map. */
  setMovement(movement: T.Movement): void {
    this.request({ ...movement, op: "movement" });
  }

  // Reachability and paths.

  /** A batch gives 1 or 0 for each pair. */
  reachable(start: Point, goal: Point, options?: T.ReachOptions): boolean;
  reachable(starts: Point | Points, goals: Point | Points, options?: T.ReachOptions): Uint8Array;
  reachable(starts: Point | Points, goals: Point | Points, options?: T.ReachOptions): boolean | Uint8Array {
    return yesOrNo(this.#reach(starts, goals, options));
  }

  /** A batch gives places in `STATUSES`. */
  status(start: Point, goal: Point, options?: T.ReachOptions): T.Status;
  status(starts: Point | Points, goals: Point | Points, options?: T.ReachOptions): Uint8Array;
  status(starts: Point | Points, goals: Point | Points, options?: T.ReachOptions): T.Status | Uint8Array {
    return this.#reach(starts, goals, options);
  }

  /** Whether the one straight leg between them is clear. */
  visible(start: Point, goal: Point, options?: T.Movement): boolean;
  visible(starts: Point | Points, goals: Point | Points, options?: T.Movement): Uint8Array;
  visible(starts: Point | Points, goals: Point | Points, options?: T.Movement): boolean | Uint8Array {
    return yesOrNo(this.#reach(starts, goals, { ...options, straight: true }));
  }

  /** A shortest path. With several starts or goals, it joins the closest pair. */
  path(start: Point | Points, goal: Point | Points, options?: T.PathOptions): Path {
    return this.#ask(c.gr_find_path, start, goal, options, (output) => getPath(output, 0, this.dimensions));
  }

  /** A path for each pair. One search serves the pairs that share an end, where that pays. */
  paths(starts: Point | Points, goals: Point | Points, options?: T.PathOptions): Path[] {
    return this.#ask(c.gr_find_paths, starts, goals, options, (output, count) => getPaths(output, count, this.dimensions));
  }

  /** Only the lengths of `paths`, which is faster. They are infinite where there is no path. */
  lengths(starts: Point | Points, goals: Point | Points, options?: T.LengthOptions): Float64Array {
    return this.#ask(c.gr_lengths, starts, goals, options, getDoubles);
  }

  /** The length from every start to every goal, with a row for each start. */
  matrix(starts: Point | Points, goals: Point | Points, options?: T.LengthOptions): Float64Array {
    return this.#ask(c.gr_matrix, starts, goals, options, getDoubles);
  }

  /** One search for the lengths from the nearest start, or to the nearest goal. A typed array holds points. */
  field({ starts, goals, ...options }: T.FieldOptions): Field {
    if ((starts === undefined) === (goals === undefined)) throw new TypeError("give starts or goals, and not both");
    return call(this.onProgress, () => {
      const { address, count, size } = putPlaces(starts ?? goals, this.dimensions, this.dimensions);
      const output = reserve(4);
      check(c.gr_field_new(this.address, address, count, size, goals ? 1 : 0, putOptions(options), output));
      return new Field(u32[output >>> 2], this.dimensions);
    });
  }

  /** Whether the start can reach the goal now, and could not if these places were blocked. */
  wouldCut(places: Point | Rect | readonly (Point | Rect)[], from: Point, to: Point, options?: T.UnitOptions): boolean {
    const rects = isOne(places) ? [places] : places;
    return this.request({ ...options, op: "would-cut", rects, from, to }).would_cut as boolean;
  }

  // The first of these after an edit builds an index of the whole map.

  /** The cell closest to the goal that the start can reach. Null if the start is unusable. */
  nearest(from: Point, to: Point, options?: T.Movement): Point | null {
    const answer = this.request({ ...options, op: "reach", from, to, nearest: true });
    return (answer.status === "reachable" ? answer.to : (answer.nearest ?? null)) as Point | null;
  }

  /** The blocked cells that separate two points. Null unless the status is `"unreachable"`. */
  wall(from: Point, to: Point, options?: T.Movement): Rect[] | null {
    return (this.request({ ...options, op: "reach", from, to, why: true }).wall ?? null) as Rect[] | null;
  }

  /** Null unless the status is `"unreachable"`. */
  breach(from: Point, to: Point, options?: T.Movement): T.Breach | null {
    const { breach, breach_cells } = this.request({ ...options, op: "reach", from, to, breach: true });
    return breach ? { rects: breach as Rect[], cells: breach_cells as number } : null;
  }

  /** The cells whose blocking would split a region, or part two points. */
  cuts(from?: Point, to?: Point, options?: T.Movement): Rect[] {
    return (this.request({ ...options, op: "cuts", from, to }).cuts as { rect: Rect }[]).map(({ rect }) => rect);
  }

  /** Largest first. */
  regions(options?: T.Movement): T.Region[] {
    return this.request({ ...options, op: "regions" }).regions as T.Region[];
  }

  /** Null if the point is blocked or outside. */
  regionAt(at: Point, options?: T.Movement): T.Region | null {
    const region = this.request({ ...options, op: "regions", at }) as unknown as T.Region;
    return region.region < 0 ? null : region;
  }

  /** Each point's place in `regions`, or -1. */
  regionIds(points: Point | Points, options?: T.Movement): Int32Array {
    return call(this.onProgress, () => {
      const { address, count } = putPoints(points, this.dimensions);
      const output = reserve(4 * count);
      check(c.gr_region_ids(this.address, address, count, putOptions(options), output));
      return getInts(output, count);
    });
  }

  /** The same for each cell of the map, of a window or of a floor. */
  labels(window?: T.Window, options?: T.Movement): T.Grid<Int32Array> {
    return call(this.onProgress, () => {
      const output = reserve(GRID_BYTES);
      check(c.gr_labels(this.address, putWindow(window), putOptions(options), output));
      return getGrid(output, getInts);
    });
  }

  /** Random starts, and goals that they can reach. */
  pairs(count: number, options?: T.Movement & { seed?: number }): { starts: Point[]; goals: Point[] } {
    const pairs = this.request({ ...options, op: "pairs", count }).pairs as { from: Point; to: Point }[];
    return { starts: pairs.map(({ from }) => from), goals: pairs.map(({ to }) => to) };
  }

  /** A PNG file, with the path or the wall between `from` and `to`. */
  draw(options?: T.DrawOptions): Uint8Array {
    return this.#write({ ...options, op: "draw" }, "png");
  }

  /** The same in lines of text. */
  drawText(options?: T.DrawOptions): string {
    return (this.request({ ...options, op: "draw" }).rows as string[]).join("\n");
  }

  /**
   * A file with this extension. Only a `.gri` holds more than the obstacles. A `prepared` one also
   * has what the first paths would build, as the command's has; it is much slower to make, and bigger.
   */
  save(extension: "gri" | "txt" | "map" | "png" | "npy" = "gri", options?: { prepared?: boolean }): Uint8Array {
    if (hasOnlyOption(options, "prepared") || extension !== "gri") return this.#write({ op: "save" }, extension);
    return call(this.onProgress, () => {
      const output = reserve(ANSWER_BYTES);
      check(c.gr_save(this.address, output));
      return getAnswer(output).bytes;
    });
  }

  /** The bounds, the frame, the floors, the groups and the movement. */
  info(): T.Info {
    return inCamelCase(this.request({ op: "info" })) as T.Info;
  }

  /** The names of those that hold anything. */
  groups(): string[] {
    return this.info().groups ?? [];
  }

  /** In order of their numbers. */
  links(options?: T.UnitOptions): T.Link[] {
    return call(this.onProgress, () => {
      const output = reserve(8);
      check(c.gr_list_links(this.address, putOptions(options), output, output + 4));
      return getLinks(output, this.dimensions);
    });
  }

  /** Any request of `gridreach live`. It may name `files`, and the bytes of its `output` come as `output`. */
  request(request: { op: string; [key: string]: unknown }, files?: Readonly<Record<string, T.Bytes>>): T.Answer {
    return call(this.onProgress, () => {
      const [given, output] = [filesOf(files), reserve(ANSWER_BYTES)];
      check(c.gr_request(this.address, putOptions(request), putFiles(given), given.length, output));
      const { answer, bytes } = getAnswer(output);
      return bytes.length > 0 ? { ...answer, output: bytes } : answer;
    });
  }

  /** @internal A request of the viewer's page. It keeps its own state, so make no other edits. */
  view(request: object): { answer: T.Answer; bytes: Uint8Array } {
    return call(this.onProgress, () => {
      const output = reserve(ANSWER_BYTES);
      check(c.view(this.address, putText(JSON.stringify(request)), output));
      return getAnswer(output);
    });
  }

  #write(request: { op: string; [key: string]: unknown }, extension: string): Uint8Array {
    return this.request({ ...request, output: `output.${extension}` }).output as Uint8Array;
  }

  #edit(edit: typeof c.gr_block, places: Places, options: object | undefined) {
    call(this.onProgress, () => {
      const { address, count, size } = putPlaces(places, this.dimensions, this.dimensions + 2);
      check(edit(this.address, address, count, size, putOptions(options)));
    });
  }

  #layPath(path: Path | Points, { spacing = 0, ...options }: T.EditOptions & { spacing?: number; cost?: number }) {
    const { waypoints, links = [] } = "waypoints" in path ? path : { waypoints: path };
    call(this.onProgress, () => {
      const { address, count } = putPoints(waypoints, this.dimensions);
      const record = Array<number>(PATH.words).fill(0);
      record.splice(PATH.waypoints, 2, address, count);
      record.splice(PATH.links, 2, putWords(links.flatMap(({ link, waypoint }) => [link, waypoint, 0])), links.length);
      check(c.gr_block_path(this.address, putWords(record), spacing, putOptions(options)));
    });
  }

  #lay(shape: number, parts: Points[], size: number, { cover = "touched", ...options }: T.ShapeOptions & { cost?: number }) {
    if (cover !== "touched" && cover !== "centre") throw new TypeError('cover is "touched" or "centre"');
    call(this.onProgress, () => {
      const numbers = parts.map((part) => {
        const { address, count } = putPoints(part, this.dimensions);
        return Array.from(getDoubles(address, count * this.dimensions));
      });
      const { address } = putPoints(Float64Array.from(numbers.flat()), this.dimensions);
      const sizes = putWords(numbers.map(({ length }) => length / this.dimensions));
      const kind = shape + (cover === "centre" ? COVER_CENTRE : 0);
      check(c.gr_lay_shape(this.address, kind, address, sizes, parts.length, size, putOptions(options)));
    });
  }

  #reach(starts: Point | Points, goals: Point | Points, options: object | undefined) {
    const isSingle = isOne(starts) && isOne(goals);
    return this.#ask(c.gr_reach, starts, goals, options, (output, count) => getStatuses(output, count, isSingle));
  }

  // Calls one of the functions that take starts and goals. Their output needs at most 8 bytes a pair.
  #ask<R>(
    ask: typeof c.gr_reach,
    starts: Point | Points,
    goals: Point | Points,
    options: object | undefined,
    get: (output: number, count: number) => R,
  ): R {
    return call(this.onProgress, () => {
      const from = putPoints(starts, this.dimensions);
      const to = putPoints(goals, this.dimensions);
      const count = ask === c.gr_matrix ? from.count * to.count : from.count === 1 ? to.count : from.count;
      const output = reserve(8 * Math.max(count, 1));
      check(ask(this.address, from.address, from.count, to.address, to.count, putOptions(options), output));
      return get(output, count);
    });
  }
}
