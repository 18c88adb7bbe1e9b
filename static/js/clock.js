// Each player's time used, and the turn limit, which only nudges.
import { $, $$ } from "./dom.js";
import { onScreen, screen } from "./screen.js";
import { serverTime } from "./stream.js";

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function tick() {
  const thinking = Math.min(Math.max(0, serverTime() - Number(screen().at)), Number(screen().longestPause));
  for (const clock of $$("time[data-used]")) {
    clock.textContent = minutes(Number(clock.dataset.used) + ("running" in clock.dataset ? thinking : 0));
  }
  const limited = $("[data-limit]");
  if (!limited) return;
  const left = Math.ceil(Number(limited.dataset.limit) - Number(limited.dataset.used) - thinking);
  $("b", limited).dataset.left = left > 0 ? ` ${minutes(left)}` : ` +${minutes(-left)}`;
  limited.classList.toggle("late", left <= 0);
}

onScreen(tick);
setInterval(tick, 1000);
