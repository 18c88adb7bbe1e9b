// @ts-check
// A real table ignores a meaningless touch, but a learner would take that for a fault, so the tutorial answers with a
// tip.
import { aimingWith } from "../aim.js";
import { $, find } from "../dom.js";
import { hideNotice, showNotice } from "../notice.js";
import { screen } from "../screen.js";

// This wait lets the touch's click take effect, and lets a double tap count as one touch.
const WAIT_MS = 350;
// taps.js ignores a press that is longer, or moves further, than these limits.
const LONGEST_TAP_MS = 650;
const FURTHEST_TAP = 14;

/** @typedef {{clientX: number, clientY: number}} Spot */
/** @type {PointerEvent | null} */
let press = null;
/** @type {Spot | null} */
let lifted = null;
let before = "";
let timer = 0;

/** @type {(one: Spot, other: Spot) => boolean} */
const isNear = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <= FURTHEST_TAP;
const isBusy = () => Boolean(find("#app.sending, .sheet:not([hidden])"));
const situation = () => [screen().step, aimingWith(), isBusy(), $("#scroller").scrollTop].join();

/**
 * Returns the template id of the tip that fits a touch.
 * @type {(down: PointerEvent, up: Spot, time: number) => string | null}
 */
function wordFor(down, up, time) {
  const touched = /** @type {Element} */ (down.target);
  if (touched.closest(".sheet, #notice") || !screen().say) return null;
  if (touched.closest("#hand")) return "about-hand";
  if (!isNear(down, up)) return "about-drags";
  if (!touched.closest("a, button")) return "about-nothing";
  return time - down.timeStamp > LONGEST_TAP_MS ? "about-holds" : null;
}

/** @param {string} id */
export const say = (id) => showNotice($(`#${id}`).innerHTML);

addEventListener(
  "pointerdown",
  (event) => {
    press = event.isPrimary && !event.button ? event : null;
    if (find("#notice .kind-word")) hideNotice();
    if (!(timer && lifted && isNear(event, lifted))) before = situation();
    clearTimeout(timer);
    timer = 0;
  },
  true,
);

/** @type {(at: Spot, time: number) => void} */
function lift(at, time) {
  if (!press) return;
  const word = wordFor(press, at, time);
  [press, lifted] = [null, at];
  timer = setTimeout(() => {
    timer = 0;
    const isAnswered = situation() !== before || isBusy() || !$("#notice").hidden;
    if (word && !isAnswered) say(word);
  }, WAIT_MS);
}

addEventListener("pointerup", (event) => lift(event, event.timeStamp));
// A drag that the browser took for scrolling has no pointerup, even where nothing scrolls.
addEventListener("touchend", (event) => lift(event.changedTouches[0], event.timeStamp));
