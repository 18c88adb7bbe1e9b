// @ts-check
// This script runs the Just count page. Every press starts from what is stored, so two tabs never overwrite each other.
import "../awake.js";
import "../installing.js";
import { isOn, turn } from "../preferences.js";
import { $, make, numbers, say } from "./page-data.js";
import { Half } from "./half.js";
import { line, lines } from "./history.js";
import { after, newCount } from "./moves.js";
import "./host.js";
import { onPress } from "./presses.js";
import { earlier, load, save } from "./store.js";

/** @typedef {import("./store.js").Seat} Seat */

const halves = { a: new Half("a"), b: new Half("b") };
const menu = /** @type {HTMLDialogElement} */ ($("dialog"));

function kept() {
  const counts = load();
  return counts.length ? counts : [newCount(numbers)];
}

/** @param {Seat} [short] The side that has just paid more than it had. */
function draw(short) {
  const counts = kept();
  const count = counts[counts.length - 1];
  for (const half of Object.values(halves)) half.draw(count, half.seat === short ? say("short") : "");
  $("#count").className = count.active ? `seat-${count.active}` : "unstarted";
  $("[data-do=undo]").setAttribute("aria-disabled", `${counts.length < 2}`);
  $("ol").replaceChildren(...lines(counts).map((text) => make("li", text)));
  $("#earlier").hidden = !earlier(counts);
  $("#stay-on").setAttribute("aria-checked", `${isOn("awake")}`);
  document.dispatchEvent(new Event("count"));
}

/** @type {(kind: string, side?: Seat, by?: number, place?: number) => void} */
function move(kind, side, by = 0, place = 0) {
  const counts = kept();
  const before = counts[counts.length - 1];
  // A key without a side is a shared one. The toss picks a side, and a new turn goes to whoever is waiting.
  const last = kind === "toss" ? (Math.random() < 0.5 ? "a" : "b") : before.active;
  const seat = side ?? (last ? (last === "a" ? "b" : "a") : before.near);
  const step = { kind, seat, by, place, at: Date.now() };
  const count = kind === "earlier" ? { ...(earlier(counts) ?? before) } : after(before, step, numbers);
  if (kind === "undo" && counts.length > 1) {
    counts.pop();
    $("#said").textContent = `${say(kind)}: ${line(counts[counts.length - 1], before)}`;
  } else if (JSON.stringify(count) !== JSON.stringify(before)) {
    count.step = step;
    counts.push(count);
    $("#said").textContent = line(before, count);
  }
  $("#unsaved").hidden = save(counts);
  if (kind === "health") halves[seat].run(by);
  if (!side) for (const half of Object.values(halves)) half.run();
  draw(kind === "pay" && -by > before.sides[seat].ready ? seat : undefined);
}

onPress((key, times) => {
  const { do: kind = "", by = 0, place = 0 } = key.dataset;
  const half = halves[/** @type {Seat} */ (key.closest("section")?.id ?? "")];
  if (key.matches("[aria-disabled=true]")) return;
  if (kind === "correct") return key.setAttribute("aria-pressed", `${half.root.classList.toggle("correcting")}`);
  if (kind === "place") half.chosen = +place;
  move(kind, half?.seat, +by * times, kind === "clear" ? half.chosen : +place);
});

$("#more").onclick = () => menu.showModal();
menu.addEventListener("click", ({ target }) => target === menu && menu.close());
for (const kind of ["new", "earlier"]) $(`#${kind}`).onclick = () => move(kind);
// Without a service worker the rules open in a new tab, because a page that fails to load would replace the count.
if (!navigator.serviceWorker) $("#rules").setAttribute("target", "_blank");
$("#stay-on").hidden = Boolean(navigator.wakeLock);
$("#stay-on").onclick = () => {
  turn("awake", !isOn("awake"));
  draw();
};
for (const name of ["storage", "pageshow"]) addEventListener(name, () => draw());
draw();
