// @ts-check
// Players can drag an attacker or a card to its target, and a crystal to the card that it pays for. Taps work too.
import { aimingWith, attackersAfter, canAttack, dropOn, picksAttackers, startAiming, stopAiming } from "./aim.js";
import { $, $$, element, find, inApp } from "./dom.js";
import { hideNotice } from "./notice.js";

// taps.js doesn't treat a press that moves further than this as a tap.
const STARTS_AFTER = 14;

/**
 * @typedef {(source: HTMLElement) => boolean | "later"} Start begins what the drag is for, and says whether it did
 * @typedef {{targets: string, drop: typeof dropOn, cancel: () => void}} Ending
 */
/** @type {Ending} */
const AN_AIM = { targets: ".legal", drop: dropOn, cancel: stopAiming };
/** @type {[string, Start, Ending][]} */
const sources = [];
/** @type {{press: PointerEvent, source: HTMLElement, start: Start, ending: Ending, moving?: boolean} | null} */
let drag = null;
/** @type {HTMLElement | null} */
let over = null;

/** @type {(selector: string, start: Start, ending?: Ending) => void} */
export function onDrag(selector, start, ending = AN_AIM) {
  sources.push([selector, start, ending]);
}

/** @param {PointerEvent} event */
const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY);

/** @type {(pressed: Element | null) => boolean} */
const canScroll = (pressed) =>
  !pressed || (getComputedStyle(pressed).touchAction !== "none" && canScroll(pressed.parentElement));

/** Marks the target under the finger, and shows on each attacker what would become of it. @param {Element | null} at */
function hover(at) {
  const target = /** @type {HTMLElement | null} */ ((drag && at?.closest(drag.ending.targets)) ?? null);
  if (target === over) return;
  over?.classList.remove("over");
  for (const label of $$(".preview.own")) label.remove();
  over = target;
  if (!target) return;
  target.classList.add("over");
  for (const [id, words] of Object.entries(attackersAfter(target))) {
    const label = element("span", "", "preview own wordy");
    label.append(element("b", words));
    find(`#${id}`)?.append(label);
  }
}

/** Returns how the drag ends, if the press had become one. */
function finish() {
  const ending = drag?.moving && drag.ending;
  drag = null;
  if (!ending) return null;
  hover(null);
  $("#trail").setAttribute("hidden", "");
  return ending;
}

document.addEventListener("pointerdown", (press) => {
  // A second finger cancels, as it may be the start of a pinch.
  finish()?.cancel();
  if (!press.isPrimary || press.button) return;
  for (const [selector, start, ending] of sources) {
    const source = /** @type {HTMLElement | null} */ (/** @type {Element} */ (press.target).closest(selector));
    if (source) drag ??= { press, source, start, ending };
  }
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  const { press, source, start } = drag;
  if (!drag.moving) {
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= STARTS_AFTER) return;
    hideNotice();
    const started = start(source);
    if (started === "later") return;
    drag.moving = started;
    if (!drag.moving) return finish();
  }
  const [from, to] = [inApp(press), inApp(event)];
  $("#trail path").setAttribute("d", `M${from.x} ${from.y}Q${from.x} ${(from.y + to.y) / 2} ${to.x} ${to.y}`);
  $("#trail").removeAttribute("hidden");
  hover(under(event));
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId === drag?.press.pointerId) finish()?.drop(under(event), inApp(event));
});
document.addEventListener("pointercancel", () => finish()?.cancel());
// Chrome treats a quick drag as a fling even where nothing scrolls, and would use up the next tap to stop it.
document.addEventListener(
  "touchmove",
  (event) => {
    if (drag?.moving && event.cancelable && !canScroll(/** @type {Element} */ (event.target))) event.preventDefault();
  },
  { passive: false },
);
// The browser would otherwise drag a card's picture away, or open its own menu on a slow start.
for (const name of ["dragstart", "contextmenu"])
  document.addEventListener(name, (event) => drag && event.preventDefault());

/** @param {string} source */
function attackWith(source) {
  if (!picksAttackers()) return false;
  startAiming(source);
  return aimingWith() === source;
}

onDrag("#screen .minion", ({ id }) => canAttack(id) && attackWith(id));
onDrag("#hero-attack, #attack-all", ({ dataset }) => attackWith(String(dataset.source)));
