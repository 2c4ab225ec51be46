// Drawing and erasing walls and zones.

import { ask, element, hideError } from "./engine.js";
import { rectOf } from "./grid.js";
import { colourOf } from "./layers.js";

const TOOLS = {
  move: { hint: "Click for the start, then for the goal. Drag either, or Shift-click for a new start." },
  block: { colour: "ink", hint: "Drag to draw a wall. Arrow keys pan, and Esc goes back to moving." },
  clear: { colour: "paper", hint: "Drag to erase walls. To erase a zone, draw one of cost 1 over it." },
  cost: { colour: "rough", hint: "Drag to draw a zone. Plain ground costs 1, and a road less." },
};

// Fires "changed" after each edit and each undo.
export class Editor extends L.Evented {
  tool = "move";
  #stroke; // The one being drawn: its first cell, and its sketch.
  #sketches; // Of strokes that the tiles do not show yet.
  #lastChange = Promise.resolve();

  constructor({ grid, map }) {
    super();
    Object.assign(this, { grid, map });
    this.#sketches = L.layerGroup().addTo(map);
    const surface = map.getContainer();
    surface.addEventListener("pointerdown", (event) => this.#begin(event));
    surface.addEventListener("pointermove", (event) => this.#stroke?.sketch.setBounds(grid.areaOf(this.#rectTo(event))));
    surface.addEventListener("pointerup", (event) => this.#finish(event));
    surface.addEventListener("pointercancel", () => this.#abandon());
    for (const input of document.getElementsByName("tool")) input.onchange = () => this.#choose(input.value);
    element("undo").onclick = () => this.#change(() => ask({ op: "undo" }));
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#choose("move");
      const isTyping = event.target.matches("input:not([type=radio], [type=checkbox])");
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) element("undo").click();
    });
    this.#choose("move");
  }

  clearSketches() {
    this.#sketches.clearLayers();
  }

  #choose(tool) {
    this.#abandon();
    this.tool = tool;
    document.querySelector(`[name=tool][value=${tool}]`).checked = true;
    element("hint").textContent = TOOLS[tool].hint;
    element("cost-row").hidden = tool !== "cost";
    this.map.getContainer().classList.toggle("editing", tool !== "move");
    if (tool === "move") this.map.dragging.enable();
    else this.map.dragging.disable();
  }

  #cellAt(event) {
    return this.grid.nearestInside(this.grid.cellAt(this.map.mouseEventToLatLng(event)));
  }

  #rectTo(event) {
    return rectOf(this.#stroke.first, this.#cellAt(event));
  }

  #begin(event) {
    if (this.tool === "move" || event.button !== 0 || event.target.closest(".leaflet-marker-draggable")) return;
    this.#abandon();
    const first = this.#cellAt(event);
    const style = { color: colourOf("path"), weight: 1.5, fillColor: colourOf(TOOLS[this.tool].colour), fillOpacity: 0.7, interactive: false };
    this.#stroke = { first, sketch: L.rectangle(this.grid.areaOf(rectOf(first, first)), style).addTo(this.map) };
    this.map.getContainer().setPointerCapture(event.pointerId);
  }

  #abandon() {
    this.#stroke?.sketch.remove();
    this.#stroke = undefined;
  }

  #finish(event) {
    if (!this.#stroke) return;
    const request = { op: this.tool, rect: this.#rectTo(event) };
    if (this.tool === "cost") request.cost = Number(element("cost").value);
    const { sketch } = this.#stroke;
    this.#stroke = undefined;
    this.#change(async () => {
      try {
        await ask({ op: "mark" });
        await ask(request).catch(async (error) => {
          await ask({ op: "undo" }); // Takes the mark away again.
          throw error;
        });
        this.#sketches.addLayer(sketch);
      } catch (error) {
        sketch.remove();
        throw error;
      }
    });
  }

  // Changes take turns, so that each mark stays with its edit.
  #change(send) {
    hideError();
    const change = this.#lastChange.then(send);
    this.#lastChange = change.catch(() => undefined);
    return change.then(() => this.fire("changed"));
  }
}
