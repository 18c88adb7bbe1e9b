// @ts-check
// Dragging an attacker or a card to its target. A drag only starts and ends an aim, which taps can do as well.
import { aimingWith, attackersAfter, canAttack, dropOn, picksAttackers, startAiming, stopAiming } from "./aim.js";
import { $, $$, element, find, inApp } from "./dom.js";
import { hideNotice } from "./notice.js";

// taps.js takes a press that moves further than this for no tap.
const STARTS_AFTER = 14;

/** @typedef {(source: HTMLElement) => boolean} Start begins an aim, and says whether it did */
/** @type {[string, Start][]} */
const sources = [];
/** @type {{press: PointerEvent, source: HTMLElement, start: Start, moving?: boolean} | null} */
let drag = null;
/** @type {HTMLElement | null} */
let over = null;

/** @type {(selector: string, start: Start) => void} */
export function onDrag(selector, start) {
  sources.push([selector, start]);
}

/** @param {PointerEvent} event */
const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY);

/** Marks the target under the finger, and shows on each attacker what would become of it. @param {Element | null} at */
function hover(at) {
  const target = /** @type {HTMLElement | null} */ (at?.closest(".legal") ?? null);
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

function finish() {
  const wasMoving = drag?.moving;
  drag = null;
  if (!wasMoving) return false;
  hover(null);
  $("#trail").setAttribute("hidden", "");
  return true;
}

document.addEventListener("pointerdown", (press) => {
  // A second finger cancels, as it may be the start of a pinch.
  if (finish()) return stopAiming();
  if (!press.isPrimary || press.button) return;
  for (const [selector, start] of sources) {
    const source = /** @type {HTMLElement | null} */ (/** @type {Element} */ (press.target).closest(selector));
    if (source) drag ??= { press, source, start };
  }
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  const { press, source, start } = drag;
  if (!drag.moving) {
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= STARTS_AFTER) return;
    hideNotice();
    drag.moving = start(source);
    if (!drag.moving) return finish();
  }
  const [from, to] = [inApp(press), inApp(event)];
  $("#trail path").setAttribute("d", `M${from.x} ${from.y}Q${from.x} ${(from.y + to.y) / 2} ${to.x} ${to.y}`);
  $("#trail").removeAttribute("hidden");
  hover(under(event));
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId === drag?.press.pointerId && finish()) dropOn(under(event), inApp(event));
});
document.addEventListener("pointercancel", () => finish() && stopAiming());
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
