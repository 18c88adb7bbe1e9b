// Pages outside the table: a double tap submits a form once.
import "./installing.js";
import "./release.js";

const AGAIN_AFTER_MS = 4000;
let submittedAt = -AGAIN_AFTER_MS;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - submittedAt < AGAIN_AFTER_MS) return event.preventDefault();
  submittedAt = event.timeStamp;
  event.submitter?.setAttribute("aria-disabled", "true");
  setTimeout(() => event.submitter?.removeAttribute("aria-disabled"), AGAIN_AFTER_MS);
});

// Once a row has gone, the next one lies under the finger.
const DOUBLE_TAP_MS = 400;
let rowTappedAt = -DOUBLE_TAP_MS;
document.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest("#builder button")) return;
  if (event.timeStamp - rowTappedAt < DOUBLE_TAP_MS) event.preventDefault();
  else rowTappedAt = event.timeStamp;
});

// Coming back shows the page as it was left, not as the server has it now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
