// @ts-check
// This script gives access to what the host put into the page: its elements, its words and the game's numbers.

/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
export const $ = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @type {(tag: string, textContent?: string | number) => HTMLElement} */
export const make = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

const given = /** @type {Record<string, string>} */ ($("#count").dataset);
const words = JSON.parse(given.words);

export const numbers = { health: +given.health, crystals: +given.crystals, places: +given.places };

/** @type {(name: string, number?: number) => string} */
export const say = (name, number) => words[name]?.replace("#", number);

/** @type {(count: import("./store.js").Count, seat: import("./store.js").Seat) => string} */
export const nameOf = (count, seat) => count.sides[seat].name || say(seat);
