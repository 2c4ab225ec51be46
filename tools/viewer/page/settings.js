// The mover, which is the engine's and so every tab's; and the options of this tab's question.

import { complain, element, elements } from "./dom.js";
import { change, showError, Stopped } from "./engine.js";
import { store, update, watch } from "./store.js";

const TURN_OPTIONS = ["turn-cost", "leave", "arrive"];
export const OPTIONS = ["snap", ...TURN_OPTIONS];

// Those of turns are kept, but hidden and left out, while the mover cannot have them.
export function optionsInUse() {
  const isInUse = (name) => store.options[name] && (store.state.takes_turns || !TURN_OPTIONS.includes(name));
  return Object.fromEntries(OPTIONS.filter(isInUse).map((name) => [name, store.options[name]]));
}

function showMover() {
  for (const name of ["diagonal", "agent", "radius"]) element(name).value = store.state[name];
}

let moverChanges = 0;

// Until the engine has taken it, the choice looks stale. If it does not, the controls go back.
element("mover").onchange = async ({ target }) => {
  complain("mover");
  element("mover").ariaBusy = String(++moverChanges > 0);
  try {
    await change({ op: "mover", [target.id]: target.value }, new AbortController());
  } catch (error) {
    if (!(error instanceof Stopped)) complain("mover", error);
  }
  element("mover").ariaBusy = String(--moverChanges > 0);
  if (moverChanges === 0) showMover();
};
watch(() => [store.opened, store.state.diagonal, store.state.agent, store.state.radius], showMover);

const setOption = (name, value) => update({ options: { ...store.options, [name]: value } });
for (const name of TURN_OPTIONS) element(name).onchange = ({ target }) => setOption(name, target.value.trim());
element("snaps").onchange = element("snap").onchange = () => setOption("snap", element("snaps").checked ? element("snap").value.trim() || "inf" : "");
element("lengths").onchange = ({ target }) => change({ op: "state", lengths: target.value }).catch(showError);

watch(
  () => [store.options],
  () => {
    const { snap } = store.options;
    for (const name of TURN_OPTIONS) element(name).value = store.options[name] ?? "";
    element("snaps").checked = Boolean(snap);
    element("snap-row").hidden = !snap;
    element("snap").value = snap && snap !== "inf" ? snap : "";
  },
);
watch(
  () => [store.state],
  () => {
    const { globe, unit, lengths, takes_turns } = store.state;
    for (const label of elements(".unit")) label.textContent = unit ?? "";
    element("agent-row").hidden = globe;
    element("lengths-row").hidden = !lengths;
    element("lengths").value = lengths;
    element("turn-rows").hidden = !takes_turns;
  },
);
