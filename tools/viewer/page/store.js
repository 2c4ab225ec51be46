// The page's one state. Events change it with update(), and all that is shown follows from it by
// watch(). What is known of the map comes from the engine, and the page never alters it.

/**
 * @typedef {[x: number, y: number, floor: number]} Spot On a floor's sheet; see sheet.js.
 * @typedef {[x1: number, y1: number, x2: number, y2: number, floor: number]} Area
 * @typedef {{floor: number, line: [number, number][]}} Line
 * @typedef {{text: string, cell?: string, at: Spot}} Place A cell, as the engine names it.
 * @typedef {{from: Spot, to: Spot, cost: number, one_way: boolean, name?: string} & Partial<Line>} Link
 *
 * @typedef {object} State The engine's answer to "state".
 * @property {number} version
 * @property {string} name
 * @property {number} edits
 * @property {[width: number, height: number][]} floors
 * @property {boolean} y_runs_up
 * @property {boolean} globe
 * @property {boolean} wraps
 * @property {number} cell_size
 * @property {string} [unit]
 * @property {string} [lengths] The unit, where there is a choice. Each request passes it back.
 * @property {boolean} is_one_sheet
 * @property {number} [resolution]
 * @property {number} [turned_by]
 * @property {string} diagonal
 * @property {number} agent
 * @property {string} radius
 * @property {boolean} has_size
 * @property {boolean} takes_turns
 * @property {Link[]} links
 * @property {number} link_count
 * @property {{from?: Place, to?: Place} & Record<string, any>} first
 * @property {{extension: string, flags: string}[]} formats
 */

export const store = {
  /** @type {State} */
  state: undefined,
  opened: 0, // Counts the maps that have been opened.
  source: "", // Which that was, if the page can open others.
  attempt: 0, // Counts the times that everything was to be asked for again.
  online: true,
  pending: 0, // Changes that the engine has yet to answer. Meanwhile, every answer is stale.
  drawn: "", // The edition that the picture shows.

  // This tab's question.
  /** @type {Place | undefined} */
  from: undefined,
  /** @type {Place | undefined} */
  to: undefined,
  /** @type {Record<string, string>} The command's options, such as "snap", as they were typed. */
  options: {},
  /** @type {string[]} */
  layers: [],

  // How it is looking at the map.
  floor: 0,
  laps: "0,0", // The first and last copies to mark, of a map that wraps.
  tool: "move",
  /** @type {"from" | "to" | undefined} The end that the next click is for, if the user chose. */
  picking: undefined,
  dragging: false,
};

// Names the map, mover and unit that an answer with this version is for.
export const editionOf = (version = store.state.version, { opened, attempt, state } = store) => `${opened}.${attempt}.${version}.${state.unit}`;

const watchers = [];
let isDirty = false;
let isNotifying = false;

/**
 * Calls `react` at the first update that has a state, and then whenever one of `inputs` changes.
 * @param {() => unknown[]} inputs
 * @param {() => void} react
 */
export function watch(inputs, react) {
  watchers.push({ inputs, react, last: undefined });
}

/** @param {Partial<typeof store>} changes */
export function update(changes) {
  Object.assign(store, changes);
  isDirty = true;
  if (isNotifying || !store.state) return;
  isNotifying = true;
  try {
    while (isDirty) {
      isDirty = false;
      for (const watcher of watchers) {
        const now = watcher.inputs();
        if (watcher.last && now.every((value, i) => value === watcher.last[i])) continue;
        watcher.last = now;
        watcher.react();
      }
    }
  } finally {
    isNotifying = false;
  }
}
