// Holds, drags and the second half of a double tap never reach the rest of the page.
const LONGEST_TAP_MS = 650;
const FURTHEST_DRAG = 14;
const DOUBLE_TAP_MS = 350;
const SAME_SPOT = 22;

let pressed = null;
let latest = null;
let acted = null;

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** The tap being handled has changed what lies under the finger. Ignore that spot briefly, and until `settled`. */
export function guardSpot(settled) {
  if (!latest?.detail) return;
  const guard = (acted = { tap: latest, waiting: Boolean(settled) });
  settled?.finally(() => (guard.waiting = false));
}

document.addEventListener(
  "pointerdown",
  (event) => {
    pressed = event;
    // A drag ends in no click, and what it sends must not guard the spot of an earlier tap.
    latest = null;
    // A touch elsewhere, a drag too, means that the next tap on that spot is no double tap.
    if (acted && apart(event, acted.tap) >= SAME_SPOT) acted = null;
  },
  true,
);
document.addEventListener("pointercancel", () => (pressed = null), true);

document.addEventListener(
  "click",
  (event) => {
    latest = event;
    if (!event.detail || !pressed || event.target.closest("input:not([type=radio], [type=checkbox]), textarea")) return;
    const slipped = event.timeStamp - pressed.timeStamp > LONGEST_TAP_MS || apart(event, pressed) > FURTHEST_DRAG;
    const soon = acted && (acted.waiting || event.timeStamp - acted.tap.timeStamp < DOUBLE_TAP_MS);
    if (slipped || (soon && apart(event, acted.tap) < SAME_SPOT)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      acted = null;
    }
    pressed = null;
  },
  true,
);
