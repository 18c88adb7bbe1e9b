// @ts-check
// A number row has seven keys. A key at either end chooses its number and shifts the row, to show more numbers.
import { $$, $$inputs } from "./dom.js";

// A card of this cost or more seldom has low Attack or Health, so its rows start at a higher number.
const DEAR = 6;
const HIGHER_BY = 3;

/**
 * @param {HTMLElement} row
 * @param {number} cost
 */
function layOut(row, cost) {
  const keys = $$inputs("input", row);
  const [lowest, last] = [Number(row.dataset.lowest), keys.length - 1];
  const chosen = Number(keys.find((key) => key.checked)?.value);
  let start = Number(keys[0].value);
  if (Number.isNaN(chosen)) start = lowest + (cost >= DEAR ? HIGHER_BY : 0);
  else if (keys[last].checked) start = chosen - 1;
  else if (keys[0].checked) start = Math.max(lowest, chosen - last + 1);
  keys.forEach((key, place) => {
    const number = start + place;
    key.value = String(number);
    key.checked = number === chosen;
    const label = /** @type {Element} */ (key.nextElementSibling);
    label.textContent = place === last ? `${number}+` : place || number === lowest ? key.value : `≤${number}`;
  });
}

/** @type {(root: HTMLElement, cost: number) => void} */
export function layOutNumbers(root, cost) {
  for (const row of $$(".numbers[data-lowest]", root)) layOut(row, cost);
}
