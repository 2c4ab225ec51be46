// The map itself, and finding one's way round it.

import { element, hideError } from "./engine.js";
import { formatNumber } from "./grid.js";

const CLOSEST_ZOOM = 7; // 128 pixels a cell.
const CELL_ZOOM = 4; // Where single cells are easy to pick out.
const MARGIN = { paddingTopLeft: [24, 60], paddingBottomRight: [24, 48] }; // Clears the tools.

export class Navigation {
  constructor(grid) {
    this.grid = grid;
    // At the furthest, the whole map is about one tile.
    const minZoom = Math.min(0, 8 - Math.ceil(Math.log2(Math.max(grid.width, grid.height))));
    this.zooms = { minZoom, maxZoom: CLOSEST_ZOOM };
    this.map = L.map("map", {
      ...this.zooms,
      crs: grid.crs,
      zoomSnap: 0.125,
      wheelPxPerZoomLevel: 50,
      zoomControl: false,
      attributionControl: false,
      doubleClickZoom: false,
      boxZoom: false,
      tap: false,
    });
    this.map.on("zoom viewreset", () => this.#showScale());
    this.map.on("mousemove", ({ latlng }) => this.#showPointer(grid.cellAt(latlng)));
    this.map.on("mouseout", () => this.#showPointer());
    element("zoom-in").onclick = () => this.map.zoomIn();
    element("zoom-out").onclick = () => this.map.zoomOut();
    element("zoom-all").onclick = () => this.showAll();
    element("go").onkeydown = ({ key, target }) => {
      if (key === "Enter") this.#goTo(grid.parseCell(target.value));
    };
  }

  // The cell in the middle, with fractions, and the zoom.
  get view() {
    const { lat, lng } = this.map.getCenter();
    const zoom = this.map.getZoom();
    const digits = zoom > 0 ? 2 : 0;
    const [x, y] = this.grid.bounds;
    return [x + lng - 0.5, y + lat - 0.5].map((value) => Number(value.toFixed(digits))).concat(Number(zoom.toFixed(3)));
  }

  set view([x, y, zoom]) {
    this.map.setView(this.grid.centreOf(this.grid.nearestInside([x, y])), zoom, { animate: false });
  }

  showAll() {
    this.map.fitBounds(this.grid.areaOf(this.grid.bounds), MARGIN);
  }

  // Shows a rectangle of cells, with some of its surroundings.
  zoomTo(rect) {
    const maxZoom = Math.max(CELL_ZOOM, this.map.getBoundsZoom(this.grid.areaOf(this.grid.bounds), false, L.point(48, 108)));
    this.map.fitBounds(this.grid.areaOf(rect).pad(0.05), { ...MARGIN, maxZoom });
  }

  #goTo(cell) {
    hideError();
    this.map.setView(this.grid.centreOf(cell), Math.max(this.map.getZoom(), CELL_ZOOM));
    this.#showPointer(cell);
    this.target?.remove();
    this.target = L.rectangle(this.grid.areaOf([...cell, ...cell]), { weight: 2, interactive: false }).addTo(this.map);
    this.map.once("mousedown", () => this.target.remove());
  }

  #showPointer(cell) {
    const { grid } = this;
    const isInside = cell && grid.contains(cell);
    const aside = grid.frame ? ` ${grid.unit} · cell ${cell?.join(", ")}` : "";
    element("pointer").textContent = isInside ? grid.formatCell(cell) + aside : "";
  }

  // A bar of 1, 2 or 5 times a power of ten.
  #showScale() {
    const LONGEST_BAR = 130;
    const unitsAPixel = this.grid.cellSize / 2 ** this.map.getZoom();
    const most = LONGEST_BAR * unitsAPixel;
    const power = 10 ** Math.floor(Math.log10(most));
    const length = power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
    const unit = length === 1 ? this.grid.unit.replace(/s$/, "") : this.grid.unit;
    element("scale-bar").style.width = `${length / unitsAPixel}px`;
    element("scale").textContent = `${formatNumber(length, { maximumSignificantDigits: 1 })} ${unit}`;
  }
}
