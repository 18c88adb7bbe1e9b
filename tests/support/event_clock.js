// @ts-check
// The page recognises long presses and double taps by their events' timestamps, so tests advance those instead of
// sleeping.
if (!("skipEventTime" in window)) {
  let skipped = 0;
  Object.assign(window, { skipEventTime: (/** @type {number} */ milliseconds) => (skipped += milliseconds) });
  for (const name of ["pointerdown", "pointerup", "touchend", "click"]) {
    addEventListener(name, (event) => Object.defineProperty(event, "timeStamp", { value: event.timeStamp + skipped }), {
      capture: true,
    });
  }
}
