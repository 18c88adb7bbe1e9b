// @ts-check
// The last board that this browser saw, for the page that opens with no signal.

const KEY = "last-board";

/** @typedef {{path: string, html: string, at: number}} Board `at` is when it was last known to be current */

/** @param {Board} board */
export function keepBoard(board) {
  try {
    localStorage.setItem(KEY, JSON.stringify(board));
  } catch {
    // Storage can be blocked or full; that page then has the rules alone.
  }
}

/** @returns {Board | null} */
export function lastBoard() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}
