// @ts-check
// Taps and holds, finger by finger: a browser sends no click while the other player is touching the screen too.

const HOLD_MS = 500;
const REPEAT_MS = 700;
const HOLD_GIVES = 5;

/** @param {EventTarget | null} target */
const keyAt = (target) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (target)?.closest("[data-do]"));

/** @param {(key: HTMLElement, times: number) => void} press */
export function onPress(press) {
  /** @type {Map<number, {key: HTMLElement, timer?: number, held?: boolean}>} */
  const fingers = new Map();
  let clicksFrom = 0;

  /** @param {number} id */
  function lift(id) {
    clearTimeout(fingers.get(id)?.timer);
    fingers.delete(id);
  }

  addEventListener("pointerdown", ({ target, button, pointerId }) => {
    const key = keyAt(target);
    lift(pointerId);
    if (!key || button) return;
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
    // It has slid off its key. One that was held stays known, so that its click adds nothing.
    if (finger.held) clearTimeout(finger.timer);
    else lift(pointerId);
  });
  addEventListener("pointerup", ({ pointerId, timeStamp }) => {
    const finger = fingers.get(pointerId);
    lift(pointerId);
    if (!finger) return;
    clicksFrom = timeStamp + HOLD_MS;
    if (!finger.held) press(finger.key, 1);
  });
  addEventListener("pointercancel", ({ pointerId }) => lift(pointerId));
  addEventListener("blur", () => [...fingers.keys()].map(lift));
  addEventListener("contextmenu", (event) => keyAt(event.target) && event.preventDefault());

  // A keyboard or a screen reader clicks without a finger.
  addEventListener("keydown", () => (clicksFrom = 0));
  addEventListener("click", ({ target, timeStamp }) => {
    const key = keyAt(target);
    if (key && timeStamp > clicksFrom) press(key, 1);
  });
}
