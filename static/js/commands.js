// Controls that carry their own move, and the ways out of a refusal.
import { aimingWith, refusalFor, startAiming, stopAiming } from "./aim.js";
import { $, onTap } from "./dom.js";
import { hideNotice } from "./notice.js";
import { send } from "./send.js";
import { lower } from "./sheets.js";

/** A refusal inside a minion's sheet is about attacking with it; any other is the notice's. */
function waysFrom(button) {
  const attacker = button.closest("[data-would-aim]")?.dataset.wouldAim;
  if (!attacker) return hideNotice();
  return {
    force: () => startAiming(attacker, { type: "attack", attacker, force: true }),
    retry: () => startAiming(attacker),
  };
}

/** A control that the server gave no outcome for has its own words shown, where the last move's are. */
function outcomeOf(button) {
  const { outcome, keep } = button.dataset;
  if (outcome) return JSON.parse(outcome);
  return keep === undefined ? { strip: ($("b", button) ?? button).textContent.trim() } : {};
}

onTap("[data-force]", (button) => {
  const { force } = waysFrom(button);
  lower();
  force?.();
});

onTap("[data-move]", async (button) => {
  const { move, seat, keep, retry } = button.dataset;
  const ways = waysFrom(button);
  if (keep === undefined && !button.closest(".banner, #pad")) lower();
  if (!button.closest(".refusal, .banner")) stopAiming();
  const stored = await send(JSON.parse(move), { from: button, seat, outcome: outcomeOf(button) });
  if (stored && retry !== undefined) ways.retry?.();
});

onTap("[data-source]", ({ dataset: { source } }) => {
  if (source === "pay") refusalFor(source);
  else if (aimingWith() === source) stopAiming();
  else startAiming(source);
});

/** The form's move, with "$" standing for what was typed. */
function sendTyped(form) {
  const input = $("input", form);
  const move = JSON.parse(form.dataset.typed, (_, value) => (value === "$" ? input.value : value));
  const { seat } = form.dataset;
  if ("onChange" in form.dataset) send(move, { from: input, seat, repeatable: true });
  else send(move, { from: $("button", form), seat, done: () => (input.value = "") });
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-typed]")) return;
  event.preventDefault();
  if ("onChange" in event.target.dataset) $("input", event.target).blur();
  else sendTyped(event.target);
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-on-change]") && sendTyped(target.form));
