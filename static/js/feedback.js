// What a move looks and sounds like when it lands: damage, arrivals, a new turn, and words for screen readers.
import { $, $$, app, element, place } from "./dom.js";
import { isOn } from "./preferences.js";
import { beforeScreen, onScreen, screen } from "./screen.js";

let healthBefore = new Map();
let audio = null;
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

function chime() {
  if (!audio) return;
  for (const [pitch, delay] of [[660, 0], [990, 0.14]]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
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
  if (isOn("chime")) chime();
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
  const words = [$("#last-move")?.textContent, newTurn && screen().fanfare, $("#paper")?.textContent, $(".prompt p")?.textContent];
  $("#announcer").replaceChildren(element("p", words.filter(Boolean).join(". ")));
});

document.addEventListener("click", () => {
  $("#fanfare").hidden = true;
  // Browsers allow sound only once a tap has asked for it.
  if (isOn("chime")) (audio ??= new AudioContext()).resume();
});
