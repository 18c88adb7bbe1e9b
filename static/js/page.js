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

// Coming back shows the page as it was left, not as the server has it now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
