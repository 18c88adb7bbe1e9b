// @ts-check
// A count is one state of the Just count page's score. The browser stores the current count, and the earlier ones that
// Undo goes back to.

const KEY = "count";
const MOST_KEPT = 200;
const MOST_BEGINNINGS = 5;

/**
 * @typedef {"a" | "b"} Seat "a" is amber and "b" is blue.
 * @typedef {{tokens: number, name?: string}} Pile The damage on one place, and the minion that stands there.
 *
 * @typedef {object} Side
 * @property {string} [name] A side with no name is called by its colour.
 * @property {number} health
 * @property {number} ready The crystals that can be spent.
 * @property {number} crystals The crystals owned.
 * @property {number} [nextTurn] The side's next turn has this many more or fewer crystals, as at the table.
 * @property {Pile[]} piles These run from the owner's left. Places past the last are empty.
 *
 * @typedef {object} Step A step is the key press that led to a count, and is listed in the history.
 * @property {string} kind
 * @property {Seat} [seat]
 * @property {number} [place]
 * @property {number} [by]
 * @property {number} [at] This is the step's time in milliseconds.
 *
 * @typedef {object} Count
 * @property {Record<Seat, Side>} sides
 * @property {Seat | null} active Nobody is active before the first turn.
 * @property {number} turn This counts both players' turns.
 * @property {Seat} near The side at the bottom of the screen.
 * @property {{path: string, seq: number}} [table] The table's board that this count began from.
 * @property {Step} [step]
 */

/** @type {Count[]} */
let counts = [];
/** This is the stored text as last read or written. If storage still matches it, no other tab has changed it. */
let stored = "";

/** @param {Side} side */
const isSide = (side) =>
  [side.health, side.ready, side.crystals, ...side.piles.map((pile) => pile.tokens)].every(Number.isInteger);

/** @param {Count} count */
function isWhole(count) {
  try {
    const { sides, near, active, turn } = count;
    return [sides.a, sides.b, sides[near], sides[active ?? near]].every(isSide) && turn >= 0;
  } catch {
    return false;
  }
}

/** Returns every stored count, the current one last. Another tab's changes are included. */
export function load() {
  try {
    const text = localStorage.getItem(KEY) ?? "";
    if (text !== stored) counts = JSON.parse(text).filter(isWhole);
    stored = text;
  } catch {
    // Storage is blocked or damaged, so this page uses its own counts.
  }
  return [...counts];
}

/** Tells whether this count replaced another game's. @param {Count} [count] */
const begins = (count) => ["new", "table", "earlier"].includes(count?.step?.kind ?? "");

/**
 * Keeps the latest steps. Older ones are kept where one game replaced another, so that a replaced count isn't lost.
 * @type {(all: Count[], steps: number) => Count[]}
 */
function trimmed(all, steps) {
  const older = all.slice(0, -steps).filter((count, at) => begins(count) || begins(all[at + 1]));
  return [...older.slice(-2 * MOST_BEGINNINGS), ...all.slice(-steps)];
}

/**
 * Returns the last non-empty count that was replaced. A table's count never leads back to another table's.
 * @param {Count[]} all
 */
export const earlier = (all) =>
  all
    .filter(
      ({ step, table }, at) => begins(all[at + 1]) && step && step.kind !== "new" && !(table && all.at(-1)?.table),
    )
    .at(-1);

/**
 * Returns whether the current count was stored. When storage is full, the oldest steps are dropped first.
 * @param {Count[]} changed
 */
export function save(changed) {
  counts = trimmed(changed, MOST_KEPT);
  for (let steps = MOST_KEPT; steps; steps >>= 1) {
    try {
      const text = JSON.stringify(trimmed(counts, steps));
      localStorage.setItem(KEY, text);
      stored = text;
      return true;
    } catch {}
  }
  return false;
}

/** @returns {Count | undefined} */
export const current = () => load().at(-1);

/**
 * Makes a table's board the current count. Undo brings back the one that it replaces.
 * @param {Count} count
 */
export const startFromTable = (count) => save([...load(), { ...count, step: { kind: "table" } }]);
