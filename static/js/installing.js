// @ts-check
// Over HTTPS: the service worker, and the browser's offer to put the app on the home screen.

// The worker fills its cache at once, which can wait until the page has what it needs.
const AFTER_LOAD_MS = 1500;

/** @type {InstallPrompt | undefined} */
let offer;

async function register() {
  await navigator.serviceWorker.register("/service-worker.js");
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage(document.documentElement.lang);
}

// A private window may refuse, and the page needs no worker.
if (navigator.serviceWorker) setTimeout(() => register().catch(() => {}), AFTER_LOAD_MS);

addEventListener("beforeinstallprompt", (event) => {
  offer = /** @type {InstallPrompt} */ (event);
  document.documentElement.classList.add("installable");
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-install]"))) return;
  document.documentElement.classList.remove("installable");
  offer?.prompt();
});
