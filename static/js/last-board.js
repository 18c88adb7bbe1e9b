// @ts-check
// The browser stores the last board that it saw, for the page that opens when there is no signal.

const KEY = "last-board";

/** @typedef {{path: string, html: string, at: number}} Board `at` is when it was last known to be current */

/** @param {Board} board */
export function keepBoard(board) {
  try {
    localStorage.setItem(KEY, JSON.stringify(board));
  } catch {
    // Storage can be blocked or full, and the offline page then shows only the rules.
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
