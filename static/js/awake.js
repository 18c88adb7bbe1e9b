// @ts-check
// Keeps the screen on: with a wake lock where the browser has one, and otherwise, if switched on, with a video.
import { isOn } from "./preferences.js";

/** @type {Promise<WakeLockSentinel> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

/** A lock is lost whenever the page is hidden. */
function holdLock() {
  if (lock) return;
  const forget = () => (lock = null);
  lock = navigator.wakeLock.request("screen");
  lock.then((held) => held.addEventListener("release", forget), forget);
}

/** It counts in Chromium if it is audible or large, and in Safari if it has a sound track and doesn't loop. */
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
    // Refused until the first tap, which asks again.
    if (video.paused) video.play().catch(() => {});
  } else {
    video?.pause();
    video?.remove();
    video = null;
  }
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
// Safari grants either only after a tap.
document.addEventListener("click", stayAwake);
