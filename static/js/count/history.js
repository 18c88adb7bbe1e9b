// @ts-check
// This script words the latest steps of a count. Quick taps on one number make one line.
import { nameOf, say } from "./page-data.js";

/** @typedef {import("./store.js").Count} Count */

const MOST_LINES = 12;
export const RUN_MS = 3000;

/** @type {(before: Count, count: Count) => string} */
export function line(before, count) {
  const { kind = "new", seat, place = 0 } = count.step ?? {};
  if (kind === "new" || kind === "earlier" || !seat || !count.sides[seat]) return say(kind);
  const [was, is] = [before.sides[seat], count.sides[seat]];
  let text = `${say("crystals")} ${was.ready}/${was.crystals} → ${is.ready}/${is.crystals}`;
  if (kind === "health") text = `${say(kind)} ${was.health} → ${is.health}`.replaceAll("-", "−");
  if (kind === "turn") text = say(kind, count.turn);
  if (kind === "toss") text = say(kind);
  if (kind === "place" || kind === "clear") {
    const [old, pile] = [was.piles[place], is.piles[place]];
    text = `${old?.name || say("place", place + 1)}: ${old?.tokens ?? 0} → ${pile?.tokens}`;
  }
  return `${nameOf(count, seat)} · ${text}`;
}

/** Returns the history's lines, newest first. @param {Count[]} counts */
export function lines(counts) {
  const found = [];
  for (let last = counts.length - 1, first = last; last > 0 && found.length < MOST_LINES; last = --first) {
    while (first > 1 && isOneRun(counts[first - 1].step, counts[first].step)) first--;
    found.push(line(counts[first - 1], counts[last]));
  }
  return found;
}

/** @type {(one: Count["step"], next: Count["step"]) => boolean | undefined} */
const isOneRun = (one, next) =>
  one?.by && next?.by && one.kind !== "pay"
    ? one.kind === next.kind &&
      one.seat === next.seat &&
      one.place === next.place &&
      Number(next.at) - Number(one.at) < RUN_MS
    : false;
