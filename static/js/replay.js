// @ts-check
// The address follows the replay's step, so that a reload or a shared link shows the same move.
document.addEventListener("htmx:after:swap", () => {
  const step = document.getElementById("replay")?.dataset.shown;
  if (step) history.replaceState(null, "", `?step=${step}`);
});
