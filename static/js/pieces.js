// A tap on a hero or minion: aim at it, attack with it, or open it to damage, heal and correct by hand.
import { aimAt, aimingWith, canAttack, isCarried, startAiming, stopAiming } from "./aim.js";
import "./chores.js";
import { $, onTap, path } from "./dom.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";
import { onSheetLoaded, openSheet, sheetPiece } from "./sheets.js";

function open(id, badge) {
  stopAiming();
  openSheet(`${path}/pieces/${id}${badge ? `?badge=${badge}` : ""}`, id);
}

function showHeading() {
  const piece = sheetPiece() && $(`#${sheetPiece()}`);
  if (!piece) return;
  $("#by-hand-name").textContent = piece.dataset.name;
  $("#by-hand-health").textContent = piece.dataset.health;
  $("#by-hand").classList.toggle("read-only", !screen().seat);
}

onTap("[data-piece]", (piece, event) => {
  const source = aimingWith();
  const picksAttacker = !isCarried(source) && source !== "prompt" && canAttack(piece.id);
  if (source === piece.id) open(piece.id);
  else if (picksAttacker) startAiming(piece.id);
  else if (source) aimAt(piece);
  else open(piece.id, event.target.closest("[data-badge]")?.dataset.badge);
});

onTap("#aim-details", () => open(aimingWith()));

onTap("[data-by-hand]", (key) => {
  const effect = { do: key.dataset.byHand, amount: Number(key.value), to: "any" };
  send({ type: "effect", effect, target: sheetPiece() }, { from: key, repeatable: true });
});

document.addEventListener("stepped", ({ target: input }) => {
  const stepper = input.closest("[data-correct]");
  if (!stepper) return;
  const { target, correct } = stepper.dataset;
  send({ type: "correct", target, set: { [correct]: Number(input.value) } }, { from: input, repeatable: true, checked: true });
});

onScreen(showHeading);
onSheetLoaded(showHeading);
