// @ts-check
// What a move looks and sounds like when it lands: changes of health, a new turn, and words for screen readers.
import { chime } from "./chime.js";
import { $, $$, element, find } from "./dom.js";
import { isOn } from "./preferences.js";
import "./switches.js";
import { onScreen, screen } from "./screen.js";

const SHOWN_MS = 1800;

/** @type {Map<string, number>} */
let healthBefore = new Map();

/** @type {(piece: HTMLElement, change: number) => void} */
function showChange(piece, change) {
  const pill = change > 0 ? element("span", `+${change}`, "change healed") : element("span", `−${-change}`, "change");
  pill.setAttribute("aria-hidden", "true");
  piece.append(pill);
  setTimeout(() => pill.remove(), SHOWN_MS);
}

/** @param {boolean} newTurn */
function readOut(newTurn) {
  const said = ["#last-move", "#paper", ".prompt p"].map((selector) => find(selector)?.textContent);
  const words = [newTurn && screen().toMove, ...said].filter(Boolean).join(". ");
  $("#announcer").replaceChildren(element("p", words));
}

onScreen((previous) => {
  const before = healthBefore;
  const pieces = $$("#screen [data-piece]");
  healthBefore = new Map(pieces.map(({ id, dataset }) => [id, Number(dataset.health)]));
  if (!previous || previous.seq === screen().seq) return;
  for (const stale of $$(".change:not(.running)")) stale.remove();
  for (const piece of "blow" in screen() ? pieces : []) {
    const change = Number(piece.dataset.health) - Number(before.get(piece.id));
    if (change) showChange(piece, change);
  }
  const newTurn = Boolean(screen().toMove) && previous.turn !== screen().turn;
  if (newTurn && isOn("buzz")) navigator.vibrate?.([120, 60, 120]);
  if (newTurn) chime();
  readOut(newTurn);
});
