// The − and + beside a number.
import { $, onTap } from "./dom.js";

onTap("[data-step]", (button) => {
  const input = $("input", button.parentElement);
  const next = Number(input.value) + Number(button.dataset.step);
  if (next < Number(input.dataset.lowest) || next > Number(input.dataset.highest ?? 99)) return;
  input.value = next;
  input.dispatchEvent(new Event("stepped", { bubbles: true }));
});
