// @ts-check
// Taps and holds are tracked for each finger, because a browser sends no click while the other player touches the
// screen too.

const HOLD_MS = 500;
const REPEAT_MS = 700;
const HOLD_GIVES = 5;
const SAME_SPOT = 24;

/** @param {EventTarget | null} target */
const keyAt = (target) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (target)?.closest("[data-do]"));

/** @type {(x: number, y: number) => Element | null | undefined} */
const controlAt = (x, y) => document.elementFromPoint(x, y)?.closest("button, a, dialog");

/** @param {(key: HTMLElement, times: number) => void} press */
export function onPress(press) {
  /** @type {Map<number, {key: HTMLElement, timer?: number, held?: boolean}>} */
  const fingers = new Map();
  let clicksFrom = 0;
  /** @type {{control: Element | null | undefined, x: number, y: number, timeStamp: number} | undefined} */
  let last;
  let stray = false;

  /**
   * A quick second tap on one spot was meant for the control that was there, and not for its replacement.
   * @param {PointerEvent} tap
   */
  function isStray({ x, y, timeStamp }) {
    const again = last && timeStamp - last.timeStamp < HOLD_MS && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
    if (last && again && last.control !== controlAt(last.x, last.y)) {
      last.timeStamp = timeStamp;
      return true;
    }
    last = { control: controlAt(x, y), x, y, timeStamp };
    return false;
  }

  /** @param {number} id */
  function lift(id) {
    clearTimeout(fingers.get(id)?.timer);
    fingers.delete(id);
  }

  addEventListener("pointerdown", (event) => {
    const { target, button, pointerId } = event;
    const key = keyAt(target);
    lift(pointerId);
    stray = isStray(event);
    if (!key || button || stray) return;
    // If both players tap a shared key at the same moment, that counts as one press.
    if (key.matches("nav *") && [...fingers.values()].some((other) => other.key === key)) return;
    const finger = { key, timer: 0, held: false };
    const hold = () => {
      finger.held = true;
      finger.timer = setTimeout(hold, REPEAT_MS);
      press(key, HOLD_GIVES);
    };
    if (key.matches(".life *, [data-do=place]")) finger.timer = setTimeout(hold, HOLD_MS);
    fingers.set(pointerId, finger);
  });
  addEventListener("pointermove", ({ pointerId, x, y }) => {
    const finger = fingers.get(pointerId);
    if (!finger || finger.key === keyAt(document.elementFromPoint(x, y))) return;
    // The finger has slid off its key. A finger that held the key stays tracked, so that its click adds nothing.
    if (finger.held) clearTimeout(finger.timer);
    else lift(pointerId);
  });
  addEventListener("pointerup", ({ pointerId, timeStamp }) => {
    const finger = fingers.get(pointerId);
    lift(pointerId);
    if (!finger) return;
    clicksFrom = timeStamp + HOLD_MS;
    // The other player may have been first to say "I go first", which takes this key away.
    if (!finger.held && finger.key.offsetParent) press(finger.key, 1);
  });
  addEventListener("pointercancel", ({ pointerId }) => lift(pointerId));
  addEventListener("blur", () => [...fingers.keys()].map(lift));
  addEventListener(
    "click",
    (event) => {
      if (!stray) return;
      stray = false;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  addEventListener("contextmenu", (event) => keyAt(event.target) && event.preventDefault());

  // A keyboard or a screen reader clicks without a finger.
  addEventListener("keydown", () => {
    clicksFrom = 0;
    stray = false;
  });
  addEventListener("click", ({ target, timeStamp }) => {
    const key = keyAt(target);
    if (key && timeStamp > clicksFrom) press(key, 1);
  });
}
