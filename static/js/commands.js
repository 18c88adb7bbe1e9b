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

onTap("[data-force]", (button) => {
  const { force } = waysFrom(button);
  lower();
  force?.();
});

onTap("[data-move]", async (button) => {
  const { move, seat, keep, retry } = button.dataset;
  const ways = waysFrom(button);
  if (keep === undefined && !button.closest(".banner")) lower();
  if (!button.closest(".refusal, .banner")) stopAiming();
  if ((await send(JSON.parse(move), { from: button, seat })) && retry !== undefined) ways.retry?.();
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
  const done = () => "onChange" in form.dataset || (input.value = "");
  send(move, { from: $("button", form), seat: form.dataset.seat, done, repeatable: "onChange" in form.dataset });
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-typed]")) return;
  event.preventDefault();
  if ("onChange" in event.target.dataset) $("input", event.target).blur();
  else sendTyped(event.target);
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-on-change]") && sendTyped(target.form));
