// @ts-check
// This script keeps the screen on with a wake lock. A browser without one plays a video, if the player has switched
// that on.
import { isOn } from "./preferences.js";

/** @type {Promise<WakeLockSentinel> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

/** The browser releases the wake lock whenever the page is hidden. */
function holdLock() {
  if (lock) return;
  const forget = () => (lock = null);
  lock = navigator.wakeLock.request("screen");
  lock.then((held) => held.addEventListener("release", forget), forget);
}

/** Chromium stays awake for a video that is audible or large, and Safari for one that has sound and doesn't loop. */
function makeVideo() {
  const app = /** @type {HTMLElement} */ (document.querySelector("[data-awake-video]"));
  const made = Object.assign(document.createElement("video"), { id: "awake", playsInline: true });
  made.src = app.dataset.awakeVideo ?? "";
  made.setAttribute("aria-hidden", "true");
  made.addEventListener("timeupdate", () => {
    if (made.currentTime > made.duration / 2) made.currentTime = 0;
  });
  app.before(made);
  return made;
}

function stayAwake() {
  if (navigator.wakeLock) {
    if (!document.hidden) holdLock();
  } else if (isOn("awake") && !document.hidden) {
    video ??= makeVideo();
    // The browser refuses to play before the first tap, and that tap tries again.
    if (video.paused) video.play().catch(() => {});
  } else {
    video?.pause();
    video?.remove();
    video = null;
  }
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
// Safari allows a wake lock or a video only after a tap.
document.addEventListener("click", stayAwake);
