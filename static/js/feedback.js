// @ts-check
// This script gives feedback on a stored move: it shows changes of health, signals a new turn and speaks to screen
// readers.
import { chime } from "./chime.js";
import { $, $$, element, find } from "./dom.js";
import { isOn } from "./preferences.js";
import "./switches.js";
import { onScreen, screen } from "./screen.js";

const SHOWN_MS = 1800;

/** @typedef {{name?: string, health: number, damage: number}} Reading */
/** @type {Map<string, Reading>} */
let readings = new Map();

/** @type {(piece: HTMLElement) => Reading} */
const read = (piece) => ({
  name: piece.dataset.name,
  health: Number(piece.dataset.health),
  damage: Number(find(".token", piece)?.textContent?.slice(1) ?? 0),
});

/**
 * Returns the change to show. On a minion, only new damage tokens count as a loss, so a silence shows none. A minion
 * that has become another card shows no change.
 * @type {(piece: HTMLElement, was: Reading) => number}
 */
function changeOf(piece, was) {
  const now = read(piece);
  if (!piece.matches(".minion")) return now.health - was.health;
  if (now.name !== was.name) return 0;
  return now.damage > was.damage ? was.damage - now.damage : Math.max(0, now.health - was.health);
}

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
  const before = readings;
  const pieces = $$("#screen [data-piece]");
  readings = new Map(pieces.map((piece) => [piece.id, read(piece)]));
  if (!previous || previous.seq === screen().seq) return;
  for (const stale of $$(".change:not(.running)")) stale.remove();
  for (const piece of "blow" in screen() ? pieces : []) {
    const was = before.get(piece.id);
    const change = was && changeOf(piece, was);
    if (change) showChange(piece, change);
  }
  const newTurn = Boolean(screen().toMove) && previous.turn !== screen().turn;
  if (newTurn && isOn("buzz")) navigator.vibrate?.([120, 60, 120]);
  if (newTurn) chime();
  readOut(newTurn);
});
