// What a move looks and sounds like when it lands: damage, arrivals, a new turn, and words for screen readers.
import { chime } from "./chime.js";
import { $, $$, app, element, place } from "./dom.js";
import { isOn } from "./preferences.js";
import { beforeScreen, onScreen, screen } from "./screen.js";

let healthBefore = new Map();
let fanfareEnds;

function float(text, { x, y }, kind = "") {
  const number = element("span", text, `float ${kind}`);
  number.setAttribute("aria-hidden", "true");
  Object.assign(number.style, { left: `${x}px`, top: `${y}px` });
  app.append(number);
  setTimeout(() => number.remove(), 1100);
}

function showChanges() {
  for (const piece of $$("[data-piece]")) {
    const was = healthBefore.get(piece.id);
    const change = was ? Number(piece.dataset.health) - was.health : 0;
    // From where it stood a moment ago: asking again would lay the page out twice.
    if (change) float(change > 0 ? `+${change}` : `−${-change}`, was.at, change > 0 ? "healed" : "");
    piece.classList.toggle("struck", change < 0);
    piece.classList.toggle("arrived", !was);
    healthBefore.delete(piece.id);
  }
  for (const gone of healthBefore.values()) float("✕", gone.at);
}

function heraldTurn() {
  const fanfare = $("#fanfare");
  fanfare.className = `fanfare seat-${screen().seat}`;
  $("b", fanfare).textContent = screen().fanfare;
  $("span", fanfare).textContent = $("#paper").textContent;
  fanfare.hidden = false;
  clearTimeout(fanfareEnds);
  fanfareEnds = setTimeout(() => (fanfare.hidden = true), 1500);
  if (isOn("buzz")) navigator.vibrate?.([120, 60, 120]);
  chime();
}

beforeScreen(() => {
  healthBefore = new Map($$("[data-piece]").map((piece) => [piece.id, { health: Number(piece.dataset.health), at: place(piece) }]));
});

onScreen((previous) => {
  if (!previous || previous.seq === screen().seq) return;
  const newTurn = screen().fanfare && previous.turn !== screen().turn;
  if (!$("#strip")) for (const number of $$(".float")) number.remove();
  else if (healthBefore.size && "blow" in screen()) showChanges();
  if (newTurn) heraldTurn();
  else if (!screen().fanfare) $("#fanfare").hidden = true;
  const words = [$("#last-move")?.textContent, newTurn && screen().fanfare, $("#paper")?.textContent, $("#reminders")?.textContent, $(".prompt p")?.textContent];
  $("#announcer").replaceChildren(element("p", words.filter(Boolean).join(". ")));
});

document.addEventListener("click", () => ($("#fanfare").hidden = true));
