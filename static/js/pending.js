// @ts-check
// While a move is on its way to the server, its outcome is marked as pending. The mark is removed once the move is
// stored or refused.
import { $, $$inputs, app, element } from "./dom.js";
import { beforeScreen, onScreen } from "./screen.js";

const SLOW_MS = 900;
const STORED_FIELDS = ":is([data-correct], [data-on-change]) input";

/** @typedef {{from?: Element, outcome?: Record<string, string>}} Tap `outcome` has words for elements, by their ids */
/** @type {Set<Tap>} */
const taps = new Set();
/** @type {Element[]} */
let marked = [];
/** @type {Element[]} */
let labels = [];
let slow = 0;

export const isSending = () => taps.size > 0;

function erase() {
  for (const part of marked) part.classList.remove("pending");
  for (const label of labels) label.remove();
  [marked, labels] = [[], []];
}

function draw() {
  erase();
  /** @type {Map<string, string[]>} */
  const words = new Map();
  for (const { from, outcome = {} } of taps) {
    if (from) marked.push(from);
    for (const [id, text] of Object.entries(outcome)) if (text) words.set(id, [...(words.get(id) ?? []), text]);
  }
  for (const [id, texts] of words) {
    const part = document.getElementById(id);
    if (!part) continue;
    labels.push(part.appendChild(element("span", texts.slice(-3).join(" "), "foreseen")));
    marked.push(part);
  }
  for (const part of marked) part.classList.add("pending");
}

/** Resets each field to its stored value, unless it is being typed in or sent. */
export function restoreFields() {
  for (const field of $$inputs(STORED_FIELDS)) {
    const busy = marked.includes(field) || (field === document.activeElement && !field.readOnly);
    if (!busy && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

/** @param {boolean} waiting */
function sayWaiting(waiting) {
  $("#slow").hidden = !waiting;
}

/** @param {Tap} tap */
export function begin(tap) {
  if (!isSending()) slow = setTimeout(sayWaiting, SLOW_MS, true);
  taps.add(tap);
  app.classList.add("sending");
  draw();
}

/** @param {Tap} tap */
export function end(tap) {
  taps.delete(tap);
  draw();
  restoreFields();
  if (isSending()) return;
  clearTimeout(slow);
  sayWaiting(false);
  app.classList.remove("sending");
}

beforeScreen(erase);
onScreen(() => {
  draw();
  restoreFields();
});
// The reset is deferred until after the `change` event, which may send what was typed.
document.addEventListener("focusout", () => setTimeout(restoreFields));
