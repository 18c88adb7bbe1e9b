// What this browser remembers: its switches.
import { $$, onTap } from "./dom.js";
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
  for (const setting of $$("[data-setting]")) {
    setting.setAttribute("aria-checked", isOn(setting.dataset.setting));
    setting.hidden = setting.dataset.setting === "buzz" && !navigator.vibrate;
  }
  for (const hint of $$("[data-no-wake-lock]")) hint.hidden = Boolean(navigator.wakeLock);
  for (const link of $$("[data-kept-offline]")) link.hidden = !navigator.serviceWorker?.controller;
}

onTap("[data-setting]", (button) => turn(button.dataset.setting, !isOn(button.dataset.setting)));
onSheetLoaded(show);
