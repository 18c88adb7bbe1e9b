// Keeps the screen on where the browser allows it. A lock is lost whenever the page is hidden.
let lock = null;

async function stayAwake() {
  if (document.hidden || lock || !navigator.wakeLock) return;
  lock = navigator.wakeLock.request("screen");
  try {
    (await lock).addEventListener("release", () => (lock = null));
  } catch {
    lock = null;
  }
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
// Safari grants it only after a tap.
document.addEventListener("click", stayAwake);
