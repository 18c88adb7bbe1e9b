// @ts-check
// Ticking off what earlier moves asked of the paper cards. Each phone keeps its own tick.
import { $$, onTap, path } from "./dom.js";
import { onScreen, screen } from "./screen.js";
import { lower } from "./sheets.js";

function hideDone() {
  const done = Number(sessionStorage.getItem(`chores ${path}`));
  for (const chore of $$("[data-chore]")) chore.hidden = Number(chore.dataset.chore) <= done;
}

onTap("[data-chores-done]", () => {
  sessionStorage.setItem(`chores ${path}`, String(Number(screen().seq) - 1));
  lower();
  hideDone();
});
onScreen(hideDone);
