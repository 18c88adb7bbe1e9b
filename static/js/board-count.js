// @ts-check
// A count is the score that players keep on the Just count page. When the server is unreachable, a count can begin from
// the table's last board. This script decides when to resume such a count, and when to offer it to the table.
import { current, load, startFromTable } from "./count/store.js";

const SETTLED = "count-settled";
const MOST_CRYSTALS = 7;
const MOST = 999;

/** @typedef {import("./count/store.js").Count} Count */

/** @type {(number: number, least: number, most: number) => number} */
const within = (number, least, most) => Math.max(least, Math.min(most, number));

/** Returns the proposal's terms as JSON. A count accepts any number, so each is brought within the table's limits. */
export function termsOf(/** @type {Count} */ { sides, turn, table }) {
  const [a, b] = [sides.a, sides.b].map((side) => ({
    health: within(side.health, -MOST, MOST),
    crystals: within(side.crystals, 0, MOST_CRYSTALS),
    ready: within(side.ready, 0, MOST_CRYSTALS),
  }));
  return JSON.stringify({ to: "take_count", since: table?.seq, turn: within(turn, 1, MOST), a, b });
}

/** @param {Count} count */
const mark = (count) => `${count.table?.path} ${termsOf(count)}`;

/** A count is settled if it is unchanged, accepted by the table or dismissed. @param {Count} count */
export const isSettled = (count) => mark(count) === localStorage.getItem(SETTLED);

/** Marks a count as settled until it next changes. @param {Count} count */
export const settle = (count) => localStorage.setItem(SETTLED, mark(count));

/**
 * Reads a count from the screen as the host sent it, so that a tap which the host never confirmed isn't counted.
 * @param {{path: string, html: string}} board
 * @returns {Count}
 */
function asCount({ path, html }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  /** @type {(selector: string, root?: ParentNode) => HTMLElement} */
  const part = (selector, root = page) => /** @type {HTMLElement} */ (root.querySelector(selector));
  const { crystals = "", turn, seq } = part("#screen").dataset;
  const [a, b] = ["a", "b"].map((seat, order) => {
    const { name, health } = part(`#${seat}`).dataset;
    const [ready = 0, owned = 0, nextTurn = 0] = crystals
      .split(" ")
      .slice(order * 3)
      .map(Number);
    const piles = Array.from(page.querySelectorAll(`#field-${seat} .minion`), (minion) => ({
      name: part(".name", minion).textContent ?? "",
      tokens: Number(part(".token", minion)?.textContent?.slice(1) ?? 0),
    }));
    return { name, health: Number(health), ready, crystals: owned, nextTurn, piles };
  });
  const seatOf = (/** @type {string} */ side) => (part(side).id === "side-a" ? "a" : "b");
  // A tablet between the players turns its board to face whoever is to move.
  const near = seatOf(page.querySelector("#screen[data-flipped]") ? ".side.far" : ".side.near");
  return {
    sides: { a, b },
    active: seatOf(".side.active"),
    turn: Number(turn),
    near,
    table: { path, seq: Number(seq) },
  };
}

/**
 * Tells whether the count is newer than the board. Finishing a waiting effect doesn't outdate it, but playing on does.
 * @param {Count} count
 * @param {Count} start The board that the count began from.
 * @param {Count} board
 */
function isGoing(count, start, board) {
  if (start.table?.seq === board.table?.seq) return true;
  if (isSettled(count) || board.turn !== start.turn) return false;
  const [was, is] = [start.sides, board.sides];
  return count.turn > board.turn || (was.a.health === is.a.health && was.b.health === is.b.health);
}

/**
 * Makes the board the current count, unless a count of this table is still going. Returns false if storage fails.
 * @param {{path: string, html: string}} seen
 */
export function goOnCounting(seen) {
  const board = asCount(seen);
  try {
    const counts = load().filter(({ table }) => table?.path === board.table?.path);
    const begun = counts.at(-1);
    const start = counts.find(({ table }) => table?.seq === begun?.table?.seq);
    if (begun && start && isGoing(begun, start, board)) return begun === current() || startFromTable(begun);
    settle(board);
    return startFromTable(board);
  } catch {
    return false;
  }
}
