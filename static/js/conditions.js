// @ts-check
// An element with data-when="view=list,keys kind!=spell" is shown while every condition holds. A condition with nothing
// after its = asks for an empty value.
import { $$ } from "./dom.js";

/**
 * @param {string} condition
 * @param {Record<string, unknown>} facts
 */
function holds(condition, facts) {
  const [, name, negated, values] = /^(\w+)(!?)=(.*)$/.exec(condition) ?? [];
  return values.split(",").includes(String(facts[name] || "")) !== Boolean(negated);
}

/**
 * @param {HTMLElement} root
 * @param {Record<string, unknown>} facts
 */
export function applyConditions(root, facts) {
  for (const part of $$("[data-when]", root)) {
    const hidden = !part.dataset.when?.split(" ").every((condition) => holds(condition, facts));
    if (part.hidden !== hidden) part.hidden = hidden;
  }
}
