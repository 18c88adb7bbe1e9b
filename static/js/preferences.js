// What this browser remembers: its switches, and the hints and notices that were dismissed for good.
import { $, $$, app, onTap } from "./dom.js";
import { onScreen } from "./screen.js";
import { onSheetLoaded } from "./sheets.js";

// Storage can be blocked or full; the page then remembers until it is closed.
const thisVisit = new Map();

export function isOn(name) {
  try {
    return thisVisit.get(name) ?? localStorage.getItem(name) === "1";
  } catch {
    return false;
  }
}

export function turn(name, on) {
  thisVisit.set(name, on);
  try {
    localStorage.setItem(name, on ? "1" : "0");
  } catch {}
  show();
}

function show() {
  for (const once of $$("[data-once]")) once.hidden = isOn(once.dataset.once);
  for (const kind of ["banner", "hint"]) app.classList.toggle(`with-${kind}`, Boolean($(`.${kind}:not([hidden])`)));
  for (const setting of $$("[data-setting]")) {
    setting.setAttribute("aria-checked", isOn(setting.dataset.setting));
    setting.hidden = setting.dataset.setting === "buzz" && !navigator.vibrate;
  }
  for (const hint of $$("[data-no-wake-lock]")) hint.hidden = Boolean(navigator.wakeLock);
  for (const link of $$("[data-kept-offline]")) link.hidden = !navigator.serviceWorker?.controller;
}

onTap("[data-dismiss]", (button) => turn(button.closest("[data-once]").dataset.once, true));
onTap("[data-setting]", (button) => turn(button.dataset.setting, !isOn(button.dataset.setting)));
onScreen(show);
onSheetLoaded(show);

// A hint has done its job once the player has done the thing.
const LEARNED_BY = { "hint-pay": "#pad-go, [data-pay], .known", "hint-attack": ".far .legal", "hint-by-hand": "[data-by-hand]" };
document.addEventListener(
  "click",
  ({ target }) => {
    for (const [hint, selector] of Object.entries(LEARNED_BY)) if (target.closest(selector) && !isOn(hint)) turn(hint, true);
  },
  true,
);
