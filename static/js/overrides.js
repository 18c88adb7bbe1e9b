// @ts-check
// This script notes which refusals the player saw on tapping "A card allows it". The server overrides only those.

/** @type {string[]} */
let named = [];

export const namedRefusals = () => named;

document.addEventListener(
  "click",
  ({ target }) => {
    const control = target instanceof Element && target.closest('[data-force], [name="force"]');
    if (!control) return;
    const refusal = control.closest("[data-named]") ?? control.closest("form")?.querySelector("[data-named]");
    named = refusal?.getAttribute("data-named")?.split(" ") ?? [];
  },
  true,
);
