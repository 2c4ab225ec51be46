// Between cells, Leaflet's coordinates, and the units that the user reads and types.
//
// A cell is [x, y], and a rectangle [x1, y1, x2, y2], as in requests. Leaflet's longitude and latitude
// count cells from the map's lowest corner, and at zoom z a cell is 2^z pixels.

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const formatNumber = (number, options) => number.toLocaleString("en-US", options);

export const countOf = (number, noun) => `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;

export const rectOf = ([ax, ay], [bx, by]) => [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];

export const hullOf = (rects) =>
  rects.reduce((a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])]);

// `count` numbers, separated by commas or spaces; or nothing.
export function parseNumbers(text, count) {
  const numbers = (text ?? "").split(/[\s,]+/).filter(Boolean).map(Number);
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

export class Grid {
  // `frame` is missing if the map's units are cells. `unit` is their name.
  constructor(bounds, frame, unit) {
    this.bounds = bounds;
    this.frame = frame;
    this.unit = unit;
    this.width = bounds[2] - bounds[0] + 1;
    this.height = bounds[3] - bounds[1] + 1;
    this.isGlobe = frame?.surface === "globe";
    this.resolution = frame?.resolution ?? 1;
    this.cellSize = frame?.cell_size ?? 1; // As a length. On the globe, that is not in degrees.
    this.yRunsUp = Boolean(frame);
    this.crs = { ...L.CRS.Simple, transformation: new L.Transformation(1, 0, this.yRunsUp ? -1 : 1, 0) };
  }

  centreOf([x, y]) {
    return L.latLng(y - this.bounds[1] + 0.5, x - this.bounds[0] + 0.5);
  }

  areaOf([x1, y1, x2, y2]) {
    return L.latLngBounds(this.centreOf([x1 - 0.5, y1 - 0.5]), this.centreOf([x2 + 0.5, y2 + 0.5]));
  }

  // It may be outside the map.
  cellAt({ lat, lng }) {
    return [this.bounds[0] + Math.floor(lng), this.bounds[1] + Math.floor(lat)];
  }

  nearestInside([x, y]) {
    const [x1, y1, x2, y2] = this.bounds;
    return [clamp(x, x1, x2), clamp(y, y1, y2)];
  }

  contains(cell) {
    return String(this.nearestInside(cell)) === String(cell);
  }

  formatCell([x, y]) {
    if (!this.frame) return `${x}, ${y}`;
    const { origin, yaw } = this.frame;
    const [dx, dy] = [(x + 0.5) * this.resolution, (y + 0.5) * this.resolution];
    const position = [origin[0] + Math.cos(yaw) * dx - Math.sin(yaw) * dy, origin[1] + Math.sin(yaw) * dx + Math.cos(yaw) * dy];
    const digits = clamp(Math.ceil(1 - Math.log10(this.resolution)), 0, 20); // To a tenth of a cell.
    return position.map((value) => value.toFixed(digits)).join(", ");
  }

  // Throws if the text is no point of the map.
  parseCell(text) {
    let point = parseNumbers(text, 2);
    if (!point) throw new Error(`"${text}" is not a point. Give it as X,Y.`);
    if (this.frame) {
      const { origin, yaw } = this.frame;
      if (this.isGlobe) point[0] -= 360 * Math.floor((point[0] - origin[0]) / 360);
      const [dx, dy] = [(point[0] - origin[0]) / this.resolution, (point[1] - origin[1]) / this.resolution];
      point = [Math.cos(yaw) * dx + Math.sin(yaw) * dy, Math.cos(yaw) * dy - Math.sin(yaw) * dx];
    }
    const cell = point.map(Math.floor);
    if (!this.contains(cell)) throw new Error(`${text} is outside the map.`);
    return cell;
  }

  // To a hundredth of a cell, without its unit.
  formatLength(cells) {
    return formatNumber(cells * this.cellSize, { maximumFractionDigits: clamp(Math.floor(2 - Math.log10(this.cellSize)), 0, 20) });
  }
}
