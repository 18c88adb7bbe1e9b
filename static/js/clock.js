// The turn limit, which only nudges.
import { $ } from "./dom.js";
import { onScreen, screen } from "./screen.js";
import { serverTime } from "./stream.js";

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function tick() {
  const limited = $("[data-limit]");
  if (!limited) return;
  const [at, thisTurn, longestPause] = screen().clock.split(" ").map(Number);
  const thinking = Math.min(Math.max(0, serverTime() - at), longestPause);
  const left = Math.ceil(Number(limited.dataset.limit) - thisTurn - thinking);
  $("b", limited).dataset.left = left > 0 ? ` ${minutes(left)}` : ` +${minutes(-left)}`;
  limited.classList.toggle("late", left <= 0);
}

onScreen(tick);
setInterval(tick, 1000);
