// @ts-check
// The refusals that the player had in view on saying "A card allows it". The server passes no others.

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
