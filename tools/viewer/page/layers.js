// Leaflet layers: the tiles that the engine draws, and rectangles that stay in sight at any zoom.

import { call, showError } from "./engine.js";

const TILE_SIDE = 256;
// A browser opens six connections. The others stay free for requests and for progress.
const TILES_AT_ONCE = 3;

function blankTile() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = TILE_SIDE;
  return canvas;
}

async function readTile(response) {
  const rgb = new Uint8Array(await response.arrayBuffer());
  const width = Number(response.headers.get("Tile-Width"));
  const image = new ImageData(width, rgb.length / 3 / width);
  const rgba = image.data;
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    rgba[to] = rgb[from];
    rgba[to + 1] = rgb[from + 1];
    rgba[to + 2] = rgb[from + 2];
    rgba[to + 3] = 255;
  }
  return { image, fieldRange: Number(response.headers.get("Field-Range")) };
}

// Fires "tile" with the field's range as each arrives, and "idle" when none is awaited.
export class EngineTiles extends L.GridLayer {
  #grid;
  #finer; // On a dense screen, tiles are one level finer and half the size.
  #layers = "";
  #generation = 0; // Counts the calls of show().
  #tiles = new Map(); // For each canvas on the map: its place, and what to call once it is drawn.
  #stale = new Set(); // The canvases that are yet to be asked for.
  #awaited = 0;

  constructor(grid, zooms) {
    const finer = devicePixelRatio > 1.25 ? 1 : 0;
    super({ ...zooms, tileSize: TILE_SIDE >> finer, bounds: grid.areaOf(grid.bounds), className: "ground" });
    this.#grid = grid;
    this.#finer = finer;
    this.on("tileunload", ({ tile }) => {
      this.#tiles.delete(tile);
      this.#stale.delete(tile);
    });
  }

  get layers() {
    return this.#layers;
  }

  // Draws each tile again in place, so that nothing flickers.
  show(layers) {
    this.#layers = layers;
    this.#generation++;
    this.#stale = new Set([...this.#tiles.keys()].reverse()); // The newest are those in sight.
    this.#fetchMore();
  }

  createTile({ x, y, z }, done) {
    const canvas = blankTile();
    const row = this.#grid.yRunsUp ? -1 - y : y;
    this.#tiles.set(canvas, { place: `${-z - this.#finer}/${x}/${row}`, done });
    this.#stale.add(canvas);
    queueMicrotask(() => this.#fetchMore());
    return canvas;
  }

  #fetchMore() {
    for (const canvas of this.#stale) {
      if (this.#awaited === TILES_AT_ONCE) break;
      this.#stale.delete(canvas);
      this.#fetch(canvas);
    }
    this.getContainer()?.setAttribute("aria-busy", this.#awaited > 0);
    if (this.#awaited === 0) this.fire("idle");
  }

  async #fetch(canvas) {
    const tile = this.#tiles.get(canvas);
    const generation = this.#generation;
    this.#awaited++;
    try {
      const { image, fieldRange } = await call(`tile/${tile.place}?${this.#layers}`, readTile);
      if (generation !== this.#generation || !this.#tiles.has(canvas)) return;
      canvas.getContext("2d").putImageData(image, 0, this.#grid.yRunsUp ? TILE_SIDE - image.height : 0);
      tile.done?.(null, canvas);
      tile.done = undefined;
      this.fire("tile", { fieldRange });
    } catch (error) {
      if (generation !== this.#generation) return;
      this.#stale.clear(); // The others would fail too, each after the same work.
      showError(error);
    } finally {
      this.#awaited--;
      this.#fetchMore();
    }
  }
}

export class RectLayer extends L.GridLayer {
  #grid;
  #colour;
  #thinnest;
  #rects = [];

  // `thinnest` is in pixels.
  constructor(grid, options, colour, thinnest) {
    super({ ...options, updateWhenZooming: false, keepBuffer: 0 });
    this.#grid = grid;
    this.#colour = colour;
    this.#thinnest = thinnest;
  }

  show(map, rects) {
    this.remove();
    this.#rects = rects;
    if (rects.length > 0) this.addTo(map);
  }

  createTile({ x, y, z }) {
    const canvas = blankTile();
    const pen = canvas.getContext("2d");
    pen.fillStyle = this.#colour;
    const [left, top] = this.#grid.bounds;
    const zoom = 2 ** z;
    const zoomY = this.#grid.yRunsUp ? -zoom : zoom;
    // The pixels from a to b, made thick enough, and cut to the tile: a canvas cannot take huge numbers.
    const span = (a, b) => {
      const extra = Math.max(0, this.#thinnest - Math.abs(b - a)) / 2;
      return [Math.max(0, Math.round(Math.min(a, b) - extra)), Math.min(TILE_SIDE, Math.round(Math.max(a, b) + extra))];
    };
    for (const rect of this.#rects) {
      const [y1, y2] = span((rect[1] - top) * zoomY - y * TILE_SIDE, (rect[3] + 1 - top) * zoomY - y * TILE_SIDE);
      if (y1 >= y2) continue;
      const [x1, x2] = span((rect[0] - left) * zoom - x * TILE_SIDE, (rect[2] + 1 - left) * zoom - x * TILE_SIDE);
      if (x1 < x2) pen.fillRect(x1, y1, x2 - x1, y2 - y1);
    }
    return canvas;
  }
}

// A colour of style.css.
export const colourOf = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

// A marker that looks like the legend's key of that name.
export function pin(name, size, options) {
  const shape = document.createElement("i");
  shape.className = name;
  return L.marker([0, 0], { icon: L.divIcon({ html: shape, className: "pin", iconSize: [size, size] }), ...options });
}
