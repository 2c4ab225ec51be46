// The answer between the start and the goal. It knows which question and edition it is for, and
// looks stale whenever that is not the present one.

import { colourOf, countOf, element, formatLength, formatNumber, formatPoint, make } from "./dom.js";
import { ask, askAgain, Stopped } from "./engine.js";
import { Areas, drawLine, drawLink } from "./marks.js";
import { areaRound, boundsOf, latLngOf, map, pin, shifts, zoomTo } from "./sheet.js";
import { optionsInUse } from "./settings.js";
import { editionOf, store, watch } from "./store.js";

const MOST_RINGS = 100;
const MOST_LINKS_LISTED = 8;
const marks = L.layerGroup().addTo(map);

// `route`, `breach` and `wall` are the engine's answers, as they come; `error` is why no more did.
/** @type {{label?: string, route?: any, breach?: any, wall?: any, error?: Error}} */
let shown = {};
/** @type {{label: string, stopper: AbortController, isDropped?: boolean} | undefined} */
let search;

const question = () => ({ from: store.from?.text, to: store.to?.text, ...optionsInUse() });
const labelOf = (asked, edition = editionOf()) => JSON.stringify([edition, asked]);

// The part of the answer that is to be asked for next, if any.
function nextPart() {
  if (!store.from || !store.to) return undefined;
  if (shown.label !== labelOf(question())) return "route";
  if (shown.error || shown.route.status !== "unreachable" || !store.state.is_one_sheet || store.dragging) return undefined;
  return ["breach", "wall"].find((part) => !shown[part]);
}

function refresh() {
  const label = labelOf(question());
  if (search && (search.label !== label || store.pending > 0)) {
    search.isDropped = true;
    search.stopper.abort();
  }
  if (!store.from || !store.to) show({ label });
  const part = nextPart();
  const isStale = shown.label !== label || store.pending > 0;
  document.body.classList.toggle("stale-answer", isStale);
  element("answer").ariaBusy = String(isStale || part !== undefined);
  // The picture goes first, as a search may be long.
  if (part && !search && store.online && store.pending === 0 && store.drawn === editionOf()) find(part);
}

async function find(part) {
  const asked = question();
  const mine = (search = { label: labelOf(asked), stopper: new AbortController(), isDropped: false });
  const before = part === "route" ? {} : shown;
  try {
    const answer = await ask({ op: part, ...asked }, mine.stopper);
    const label = labelOf(asked, answer.edition);
    // A late route is still worth a look while a pin is being dragged.
    if (part === "route" ? store.dragging || label === labelOf(question()) : label === before.label) show({ ...before, label, [part]: answer });
  } catch (error) {
    if (!mine.isDropped && store.online) show({ ...before, label: mine.label, error });
  }
  search = undefined;
  refresh();
}

function show(answer) {
  shown = answer;
  showWords();
  showFindings();
  showMarks();
}

function whyNot(status) {
  if (status === "unreachable") return "The start cannot reach the goal.";
  return `The ${status.split("-")[0]} ${store.state.has_size ? "has no room for the mover" : "is blocked"}.`;
}

function wordsFor({ status, length, distance, milliseconds }) {
  const time = `${milliseconds.toLocaleString("en-US", { maximumSignificantDigits: 2 })} ms`;
  if (status !== "reachable") return ["No path", `${whyNot(status)} (${time})`];
  if (distance === undefined) return [formatLength(length), `The shortest path, found in ${time}`];
  return [`Costs ${formatNumber(length)}`, `A distance of ${formatLength(distance)}, found in ${time}`];
}

function showWords() {
  const { route, error } = shown;
  const isStopped = error instanceof Stopped;
  const [headline, detail] = route ? wordsFor(route) : [error ? (isStopped ? "Stopped" : "No answer") : "", ""];
  element("headline").textContent = headline;
  element("headline").title = route?.status === "reachable" ? route.length : "";
  element("headline").className = route?.status === "reachable" ? "" : "no";
  element("detail").textContent = detail;
  element("answer-error").textContent = error && (route || !isStopped) ? error.message : "";
  element("again").hidden = !error;
}

function areaOfLine({ floor, line }) {
  const ends = (axis) => line.reduce(([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity]);
  const [[x1, x2], [y1, y2]] = [ends(0), ends(1)];
  return [x1 - 0.5, y1 - 0.5, x2 + 0.5, y2 + 0.5, floor];
}

// Lists what was found, each with a button that zooms to its areas in turn.
function showFindings() {
  const { route, breach, wall } = shown;
  const buttons = [];
  const offer = (key, text, areas) => {
    let turn = 0;
    const onclick = () => zoomTo(areas[turn++ % areas.length]);
    buttons.push(make("button", { className: `finding of-${key}`, onclick }, make("i", { className: `key ${key}` }), text));
  };
  if (route?.status === "reachable") offer("path", `Path with ${countOf(route.turns, "turn")}`, route.walks.map(areaOfLine));
  for (const [end, move] of [["Start", route?.snapped_from], ["Goal", route?.snapped_to]]) {
    if (move) offer("snapped", `${end} moved ${formatLength(move.distance)}, to ${formatPoint(move.text)}`, [areaOfLine(move)]);
  }
  const links = route?.links ?? [];
  if (links.length > MOST_LINKS_LISTED) {
    offer("link", `By ${countOf(links.length, "link")}`, links.map((link) => areaRound(link.to)));
  } else {
    for (const { name, line, from, to } of links) offer("link", `By ${name || "a link"}${line ? "" : ` to floor ${to[2]}`}`, [to, from].map(areaRound));
  }
  if (breach?.cells) {
    const places = breach.places.length > 1 ? ` in ${countOf(breach.places.length, "place")}` : "";
    offer("breach", `Breach: ${countOf(breach.cells, "cell")}${places}`, breach.places);
  }
  if (wall?.cells) offer("wall", `Wall: ${countOf(wall.cells, "cell")}`, wall.places);
  if (route?.nearest) offer("nearest", `Nearest: ${formatPoint(route.nearest.text)}`, [areaRound(route.nearest.at)]);
  element("findings").replaceChildren(...buttons);
}

function showMarks() {
  const { route, breach, wall } = shown;
  const mark = (name, size, spot) => {
    if (spot[2] === store.floor) for (const shift of shifts()) pin(name, size, latLngOf(spot, shift)).addTo(marks);
  };
  marks.clearLayers();
  if (!route) return;
  const dashArray = route.status === "reachable" ? undefined : "1 7";
  for (const walk of route.walks ?? []) drawLine(marks, walk, { color: colourOf("path"), weight: 3.5, dashArray, className: "route" });
  for (const link of route.links ?? []) drawLink(marks, link, 3.5);
  for (const move of [route.snapped_from, route.snapped_to].filter(Boolean)) {
    drawLine(marks, move, { color: colourOf("ink"), weight: 1.5, dashArray: "2 4", className: "move" });
    mark("snapped", 12, move.at);
  }
  if (route.nearest) mark("nearest", 14, route.nearest.at);
  if (wall?.cells) new Areas(wall.areas, "wall", 2).addTo(marks);
  if (breach?.cells) new Areas(breach.areas, "breach", 5).addTo(marks);
  for (const place of breach?.places?.slice(0, MOST_RINGS) ?? []) {
    if (place[4] === store.floor) pin("breach", 34, boundsOf(place).getCenter()).addTo(marks);
  }
}

element("again").onclick = askAgain;
watch(
  () => [store.opened],
  () => show({}),
);
watch(() => [labelOf(question()), store.pending > 0, store.drawn, store.dragging, store.online], refresh);
watch(() => [store.floor, store.laps], showMarks);
