// @ts-check
// A page that was loaded before an upgrade reloads, so that it doesn't keep running old scripts.

export const release = document.documentElement.dataset.release;

document.addEventListener("htmx:before:response", (event) => {
  const current = /** @type {CustomEvent} */ (event).detail.ctx.response.headers.get("X-Release");
  if (!current || current === release) return;
  event.preventDefault();
  location.reload();
});
