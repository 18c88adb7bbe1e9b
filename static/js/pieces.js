// @ts-check
// A tap on a hero or minion aims at it, attacks with it, or opens the sheet where it can be read and changed by hand.
import { aimAt, aimingWith, canAttack, carryOut, picksAttackers, startAiming, stopAiming } from "./aim.js";
import { $, $$, $input, find, onTap, path } from "./dom.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";
import { lower, onSheetLoaded, openSheet, sheetPiece } from "./sheets.js";

/** Switches the ten number keys between damage and healing. @param {string} kind */
function setKeys(kind) {
  $input(`#by-hand [value="${kind}"]`).checked = true;
  for (const key of $$("[data-by-hand]")) {
    key.dataset.byHand = kind;
    key.textContent = `${kind === "heal" ? "+" : "−"}${key.getAttribute("value")}`;
  }
}

/**
 * @param {string | undefined} id
 * @param {{badge?: string, keys?: string}} [how]
 */
function open(id, { badge, keys = "damage" } = {}) {
  stopAiming();
  setKeys(keys);
  const query = badge ? `?badge=${badge}` : "";
  openSheet(`${path}/pieces/${id}${query}`, id);
}

function showHeading() {
  const piece = sheetPiece() && find(`#${sheetPiece()}`);
  if (!piece) return;
  $("#by-hand-name").textContent = String(piece.dataset.name);
  $("#by-hand-health").textContent = String(piece.dataset.health);
  $("#by-hand").classList.toggle("read-only", !screen().seat);
}

onTap("[data-piece]", (piece, event) => {
  const source = aimingWith();
  const badge = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-badge]"));
  if (source === piece.id) open(piece.id);
  else if (picksAttackers() && canAttack(piece.id)) startAiming(piece.id);
  else if (source) aimAt(piece);
  else open(piece.id, { badge: badge?.dataset.badge });
});

onTap("#aim-details", () => open(aimingWith()));
onTap("#aim-heal", () => open(aimingWith(), { keys: "heal" }));
$("#by-hand").addEventListener("change", () => setKeys($input("#by-hand :checked").value));

onTap("#screen [data-order], #aim-bar [data-order]", (button) => {
  lower();
  carryOut(JSON.parse(String(button.dataset.order)));
});

onTap("[data-by-hand]", (key) => {
  const [kind, amount] = [key.dataset.byHand, Number(key.getAttribute("value"))];
  // While this player's card waits at a prompt, the card is credited, but Spell Power isn't added to the number.
  const move =
    "forCard" in screen()
      ? { effect: { do: kind, amount, to: { ref: "target" } }, for_card: true, exact: true }
      : { effect: { do: kind, amount, to: "any" } };
  const outcome = { [String(sheetPiece())]: String(key.textContent), "by-hand-health": String(key.textContent) };
  send({ type: "effect", ...move, target: sheetPiece() }, { from: key, repeatable: true, outcome });
});

document.addEventListener("stepped", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const stepper = /** @type {HTMLElement | null} */ (input.closest("[data-correct]"));
  if (!stepper) return;
  // The stepper carries its move, with "$" standing for its number.
  const move = JSON.parse(String(stepper.dataset.correct), (_, value) => (value === "$" ? Number(input.value) : value));
  send(move, { from: input, repeatable: true, checked: true });
});

/** Entering the name of an existing counter adds one to it. @param {SubmitEvent} event */
function countOnIfHeld(event) {
  const typed = /** @type {HTMLInputElement | null} */ (find("#counter-name", /** @type {Element} */ (event.target)));
  const name = typed?.value.trim().toLowerCase();
  const held = $$('.stepper[id^="counter-"]').find((one) => one.getAttribute("aria-label")?.toLowerCase() === name);
  if (!typed || !held) return;
  event.preventDefault();
  event.stopPropagation();
  typed.value = "";
  $('[data-step="1"]', held).click();
}
$("#sheet").addEventListener("submit", countOnIfHeld);

onScreen(showHeading);
onSheetLoaded(showHeading);
