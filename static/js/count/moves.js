// @ts-check
// These functions apply a key press to a count. Nothing is refused; a number only stops at its limit.

/** @typedef {import("./store.js").Count} Count */
/** @typedef {import("./store.js").Seat} Seat */
/** @typedef {{health: number, crystals: number, places: number}} Numbers The game's own, from the host. */

/** @type {(numbers: Numbers) => Count} */
export function newCount({ health }) {
  const side = () => ({ health, ready: 0, crystals: 0, piles: [] });
  return { sides: { a: side(), b: side() }, active: null, turn: 0, near: "a" };
}

/**
 * @param {Count} before
 * @param {import("./store.js").Step & {seat: Seat, place: number, by: number}} step
 * @param {Numbers} numbers
 * @returns {Count}
 */
export function after(before, step, numbers) {
  const { kind, seat, place, by } = step;
  if (kind === "new") return newCount(numbers);
  const count = structuredClone(before);
  const side = count.sides[seat];
  /** @param {number} crystals */
  const limited = (crystals) => Math.max(0, Math.min(numbers.crystals, crystals));
  if (kind === "health") side.health += by;
  if (kind === "pay" || kind === "ready") side.ready = limited(side.ready + by);
  if (kind === "crystals") {
    side.crystals = limited(side.crystals + by);
    if (by < 0) side.ready = Math.min(side.ready, side.crystals);
  }
  if (kind === "turn" || kind === "toss") {
    side.crystals = limited(side.crystals + 1);
    side.ready = limited(side.crystals + (side.nextTurn ?? 0));
    side.nextTurn = undefined;
    count.active = seat;
    count.turn++;
  }
  if (kind === "place" || kind === "clear") {
    while (side.piles.length <= place) side.piles.push({ tokens: 0 });
    const pile = side.piles[place];
    side.piles[place] = kind === "clear" ? { tokens: 0 } : { ...pile, tokens: Math.max(0, pile.tokens + by) };
  }
  return count;
}
