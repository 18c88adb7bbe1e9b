// @ts-check
// The page tells holds and double taps by its events' times, so a test moves those times on and doesn't sleep.
if (!("skipEventTime" in window)) {
  let skipped = 0;
  Object.assign(window, { skipEventTime: (/** @type {number} */ milliseconds) => (skipped += milliseconds) });
  for (const name of ["pointerdown", "pointerup", "touchend", "click"]) {
    addEventListener(name, (event) => Object.defineProperty(event, "timeStamp", { value: event.timeStamp + skipped }), {
      capture: true,
    });
  }
}
