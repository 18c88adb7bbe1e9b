// @ts-check
// This script handles − and + beside a hero's health. A quick run of taps is sent as one move, so one Undo takes it
// back.
import { $, element, find, onTap } from "./dom.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";
import { isCutOff } from "./stream.js";

const RUN_ENDS_MS = 1000;

/** @type {{hero: string, change: number} | null} */
let run = null;
let timer = 0;
/** These changes were sent but aren't on the board yet. @type {Record<string, number>} */
const onTheWay = { a: 0, b: 0 };

/** @param {number} change */
const signed = (change) => (change > 0 ? `+${change}` : `−${-change}`);

function draw() {
  find(".change.running")?.remove();
  if (!run?.change) return;
  const pill = element("span", signed(run.change), `change running${run.change > 0 ? " healed" : ""}`);
  find(`#${run.hero}`)?.append(pill);
}

function takeRun() {
  const taken = run;
  run = null;
  clearTimeout(timer);
  draw();
  return taken?.change ? taken : null;
}

async function sendRun() {
  const taken = takeRun();
  if (!taken) return;
  const { hero, change } = taken;
  const effect = { do: change > 0 ? "heal" : "damage", amount: Math.abs(change), to: "any" };
  // While this player's card waits at a prompt, the card is credited, but Spell Power isn't added to the number.
  const credit = "forCard" in screen() && { effect: { ...effect, to: { ref: "target" } }, for_card: true, exact: true };
  const move = { type: "effect", effect, target: hero, ...credit };
  onTheWay[hero] += change;
  await send(move, { repeatable: true, outcome: { [hero]: signed(change) } });
  onTheWay[hero] -= change;
}

onTap("[data-hero]", ({ dataset }) => {
  const hero = String(dataset.hero);
  if (run?.hero !== hero) sendRun();
  run ??= { hero, change: 0 };
  const change = run.change + Number(dataset.by);
  const after = Number($(`#${hero}`).dataset.health) + onTheWay[hero] + change;
  if (change > 0 && after > Number(dataset.most)) showNotice($("#fully-healed").innerHTML);
  else run.change = change;
  draw();
  clearTimeout(timer);
  timer = setTimeout(sendRun, isCutOff() ? 0 : RUN_ENDS_MS);
});

/** Waiting taps on − and + are sent before the player's next action, to keep the order. Undo discards them instead. */
function endRun(/** @type {Event} */ event) {
  const target = /** @type {Element} */ (event.target);
  if (!run || target.closest("[data-hero]")) return;
  if (!target.closest("#undo")) sendRun();
  else if (event.type === "click" && takeRun()) event.stopImmediatePropagation();
}

for (const name of ["pointerdown", "click"]) document.addEventListener(name, endRun, true);
document.addEventListener("visibilitychange", sendRun);
onScreen(() => run && draw());
