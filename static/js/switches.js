// @ts-check
// This script runs the switches in the table's menu, and shows the menu items that depend on this browser.
import { $$, onTap } from "./dom.js";
import { isOn, turn } from "./preferences.js";
import { onSheetLoaded } from "./sheets.js";

function show() {
  for (const setting of $$("[data-setting]")) {
    setting.setAttribute("aria-checked", String(isOn(setting.dataset.setting ?? "")));
    setting.hidden = setting.dataset.setting === "buzz" && !navigator.vibrate;
  }
  for (const hint of $$("[data-no-wake-lock]")) hint.hidden = Boolean(navigator.wakeLock);
  // The worker answers a link as soon as it is ready, even if it doesn't control this page yet.
  navigator.serviceWorker?.ready.then(() => {
    for (const link of $$("[data-kept-offline]")) link.hidden = false;
  });
}

onTap("[data-setting]", ({ dataset: { setting = "" } }) => {
  turn(setting, !isOn(setting));
  show();
});
onSheetLoaded(show);
