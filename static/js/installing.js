// @ts-check
// Over HTTPS, this script registers the service worker and handles the browser's offer to put the app on the home
// screen.

/** @type {InstallPrompt | undefined} */
let offer;

async function register() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { waiting, active } = await navigator.serviceWorker.ready;
  // Only the newest worker can fetch the host's release.
  (waiting ?? active)?.postMessage(document.documentElement.lang);
}

// The worker fills its cache once the page has what it needs, and goes on if the visitor leaves.
// A private window may refuse, and the page needs no worker.
if (navigator.serviceWorker) addEventListener("load", () => register().catch(() => {}));

addEventListener("beforeinstallprompt", (event) => {
  offer = /** @type {InstallPrompt} */ (event);
  document.documentElement.classList.add("installable");
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-install]"))) return;
  document.documentElement.classList.remove("installable");
  offer?.prompt();
});
