// @ts-check
// Press a crystal, slide up to a card and let go: the same as tapping the one and then the other.

// Further than a finger slips in a tap.
const STARTS_AFTER = 20;

/**
 * @param {(crystal: HTMLElement) => void} open
 * @param {(card: HTMLElement) => void} choose
 */
export function onSlide(open, choose) {
  /** @type {{press: PointerEvent, crystal: HTMLElement, opened?: boolean} | null} */
  let slide = null;
  /** @type {HTMLElement | null} */
  let over = null;

  /** @param {PointerEvent} [event] */
  function hover(event) {
    over?.classList.remove("over");
    const under = event && document.elementFromPoint(event.clientX, event.clientY);
    over = under?.closest("#shelf .known") ?? null;
    over?.classList.add("over");
  }
  function cancel() {
    slide = null;
    hover();
  }

  document.addEventListener("pointerdown", (press) => {
    const crystal = /** @type {HTMLElement} */ (press.target).closest("#screen [data-cost]");
    cancel();
    if (crystal instanceof HTMLElement && press.isPrimary) slide = { press, crystal };
  });
  document.addEventListener("pointermove", (event) => {
    if (event.pointerId !== slide?.press.pointerId) return;
    if (slide.opened) return hover(event);
    if (Math.hypot(event.clientX - slide.press.clientX, event.clientY - slide.press.clientY) < STARTS_AFTER) return;
    slide.opened = true;
    open(slide.crystal);
  });
  document.addEventListener("pointerup", (event) => {
    if (slide?.opened) hover(event);
    const card = over;
    cancel();
    if (card) choose(card);
  });
  document.addEventListener("pointercancel", cancel);
}
