// What is drawn over the picture: lines, links, and areas that stay in sight at any zoom.

import { colourOf, element, formatLength, formatNumber, make } from "./dom.js";
import { latLngOf, map, shifts, ZOOMS } from "./sheet.js";
import { store, watch } from "./store.js";
import { blankTile, TILE_SIDE } from "./tiles.js";

// With a white edge. One on another floor is only a trace.
export function drawLine(group, { floor, line }, style) {
  const copies = shifts().map((shift) => line.map((vertex) => latLngOf(vertex, shift)));
  const plain = { interactive: false, smoothFactor: 0.7 };
  if (floor === store.floor) {
    L.polyline(copies, { ...plain, color: "white", weight: style.weight + 3, opacity: 0.9 }).addTo(group);
    L.polyline(copies, { ...plain, ...style }).addTo(group);
  } else {
    L.polyline(copies, { ...plain, color: style.color, weight: 2, opacity: 0.3, className: "trace" }).addTo(group);
  }
}

// A ring at each end on this floor, or a dot where it is only a way out.
export function drawLink(group, link, weight) {
  const color = colourOf("link");
  if (link.line && link.floor === store.floor) drawLine(group, link, { color, weight, dashArray: "6 6", className: "link-line" });
  const floors = link.line ? "" : `, floor ${link.from[2]} to ${link.to[2]}`;
  const label = `${link.name || "Link"}${floors}: costs ${formatLength(link.cost)}${link.one_way ? ", one way" : ""}`;
  for (const end of [link.from, link.to].filter((spot) => spot[2] === store.floor)) {
    const fillColor = link.one_way && end === link.to ? color : "white";
    for (const shift of shifts()) {
      L.circleMarker(latLngOf(end, shift), { radius: 3 + weight, color, weight, fillColor, fillOpacity: 1, className: "link-end" })
        .bindTooltip(make("span", {}, label))
        .addTo(group);
    }
  }
}

export class Areas extends L.GridLayer {
  // `thinnest` is in pixels.
  constructor(areas, colour, thinnest) {
    super({ ...ZOOMS, zIndex: 1 + thinnest, keepBuffer: 0, className: "areas" });
    this.areas = areas.filter((area) => area[4] === store.floor);
    this.colour = colourOf(colour);
    this.thinnest = thinnest;
  }

  createTile({ x, y, z }) {
    const canvas = blankTile();
    const pen = canvas.getContext("2d");
    pen.fillStyle = this.colour;
    const zoom = 2 ** z;
    const zoomY = store.state.y_runs_up ? -zoom : zoom;
    // The pixels from a to b, made thick enough, and cut to the tile: a canvas cannot take huge numbers.
    const span = (a, b) => {
      const extra = Math.max(0, this.thinnest - Math.abs(b - a)) / 2;
      return [Math.max(0, Math.round(Math.min(a, b) - extra)), Math.min(TILE_SIDE, Math.round(Math.max(a, b) + extra))];
    };
    for (const area of this.areas) {
      const [y1, y2] = span(area[1] * zoomY - y * TILE_SIDE, area[3] * zoomY - y * TILE_SIDE);
      if (y1 >= y2) continue;
      const [x1, x2] = span(area[0] * zoom - x * TILE_SIDE, area[2] * zoom - x * TILE_SIDE);
      if (x1 < x2) pen.fillRect(x1, y1, x2 - x1, y2 - y1);
    }
    return canvas;
  }
}

const links = L.layerGroup().addTo(map);
watch(
  () => [store.state, store.floor, store.laps],
  () => {
    const { links: shown = [], link_count: count } = store.state;
    links.clearLayers();
    for (const link of shown) drawLink(links, link, 2);
    element("link-key").hidden = shown.length === 0;
    element("link-count").textContent = shown.length < count ? `Links: the last ${formatNumber(shown.length)} of ${formatNumber(count)}` : "Links";
  },
);
