// @ts-check
// Moves are sent one at a time, each with an id, so that a move whose reply is lost can be retried and is stored only
// once.
import { $, isFromProxy, path } from "./dom.js";
import { showNotice } from "./notice.js";
import { namedRefusals } from "./overrides.js";
import * as pending from "./pending.js";
import { screen, show } from "./screen.js";
import { connect, isCutOff, serverTime } from "./stream.js";
import { guardSpot } from "./taps.js";

const ATTEMPT_MS = 2500;
const RETRY_MS = 250;
// The host refuses a tap older than this, because a move that arrived any later would surprise the players.
const LANDS_WITHIN_SECONDS = 6;
const LAST_REPLY_SECONDS = 0.5;
// These commands mean the same whatever has happened meanwhile, so they carry no `seq`.
const ANY_TIME = new Set(["rename", "pick_deck", "answer", "hand_over", "stop_sharing", "challenge", "propose"]);
const ACTIONS = new Set(["play", "pay", "lay", "attack", "attack_all", "hero_attack"]);

/**
 * @typedef {{type: string, [field: string]: unknown}} Move
 * @typedef {object} Options
 * @property {Element} [from] the control to mark, or the field whose value is sent
 * @property {Record<string, string>} [outcome] words to lay over elements, by their ids, until the host answers
 * @property {string} [seat]
 * @property {object} [extra] more fields for the envelope
 * @property {() => unknown} [done] called once the move is stored
 * @property {boolean} [repeatable] for quick taps that must all count; they carry no `seq`
 * @property {boolean} [checked] for a value worked out from one on show; it carries the `seq` that this was drawn at
 */

let tapsMade = 0;
let lostUpTo = 0;
/**
 * A tap that waited for an answer keeps its original deadline here while it sends its move.
 * @type {number | undefined}
 */
let deadlineOfWaitingTap;
/** @type {Promise<boolean>} */
let queue = Promise.resolve(true);
/** @type {Set<string>} */
const onTheWay = new Set();
/** These are this page's own moves, by the `seq` that each followed. @type {Map<number, Options>} */
const ownSteps = new Map();

export const isSending = pending.isSending;
export const whenSent = () => queue;

const newDeadline = () => serverTime() + LANDS_WITHIN_SECONDS;

// crypto.randomUUID needs a secure origin.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/**
 * Retries until the deadline. `serverTime` is never ahead of the host, so by then the host would refuse the move too.
 * @param {object} envelope
 * @param {number} deadline
 */
async function post(envelope, deadline) {
  const msLeft = () => Math.ceil((deadline + LAST_REPLY_SECONDS - serverTime()) * 1000);
  const url = `${path}/moves?lang=${document.documentElement.lang}`;
  const headers = { "Content-Type": "application/json", "HX-Request": "true" };
  const body = JSON.stringify({ id: newId(), deadline, ...envelope });
  for (let left = msLeft(); left > 0; left = msLeft()) {
    try {
      const signal = AbortSignal.timeout(Math.min(ATTEMPT_MS, left));
      const reply = await fetch(url, { method: "POST", headers, body, signal, keepalive: document.hidden });
      if (!isFromProxy(reply)) return { ok: reply.ok, html: await reply.text() };
    } catch {}
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  return null;
}

/**
 * Returns the `seq` to send. A tap made before our own last move appeared is meant for the position after that move. A
 * checked value skips only earlier checked moves, because it was worked out without knowing of the others.
 * @type {(seen: number, options: Options) => number}
 */
function afterOwnSteps(seen, { checked }) {
  let seq = seen;
  while (ownSteps.has(seq) && (!checked || ownSteps.get(seq)?.checked)) seq++;
  return seq;
}

/** @type {(move: Move, options: Options, seen: number, deadline: number, seat?: string) => Promise<boolean>} */
async function deliver(move, options, seen, deadline, seat) {
  const seq = afterOwnSteps(seen, options);
  const timeless = (options.repeatable && !options.checked) || ANY_TIME.has(move.type);
  const named = move.force ? namedRefusals() : undefined;
  const reply = await post({ seq: timeless ? undefined : seq, seat, move, named, ...options.extra }, deadline);
  if (!reply) {
    lostUpTo = tapsMade;
    showNotice($("#unconfirmed").innerHTML);
    connect();
  } else if (reply.ok) {
    if (Number(show(reply.html).seq) === seq + 1) ownSteps.set(seq, { checked: options.checked });
    options.done?.();
  } else {
    const again = (/** @type {Move} */ changed) => () => send(changed, options);
    showNotice(reply.html, { retry: again(move), force: ACTIONS.has(move.type) && again({ ...move, force: true }) });
  }
  return Boolean(reply?.ok);
}

/**
 * Waits for a reply that a tap needs, and then calls `act` with whether the reply came in time.
 * @type {(answer: Promise<boolean>, from: Element, act: (answered: boolean) => void) => Promise<void>}
 */
export async function inTime(answer, from, act) {
  const tap = { from };
  const deadline = newDeadline();
  pending.begin(tap);
  const tooLate = new Promise((giveUp) => setTimeout(giveUp, LANDS_WITHIN_SECONDS * 1000, false));
  const answered = await Promise.race([answer, tooLate]).finally(() => pending.end(tap));
  deadlineOfWaitingTap = deadline;
  try {
    act(answered);
  } finally {
    deadlineOfWaitingTap = undefined;
  }
}

/**
 * Returns a function that records a field's value as stored, since its sheet is refreshed only later.
 * @param {Element} [from]
 */
function keeperOf(from) {
  if (!(from instanceof HTMLInputElement) || from.closest("#screen")) return () => {};
  const { value } = from;
  return () => from.setAttribute("value", value);
}

/**
 * Resolves to whether the move was stored.
 * @param {Move} move
 * @param {Options} [options]
 * @returns {Promise<boolean>}
 */
export function send(move, options = {}) {
  // A page that is being left loses its stream whatever the signal, and has no time to wait in the queue.
  const leaving = document.hidden;
  if (isCutOff() && !leaving) {
    showNotice($("#unsent").innerHTML);
    pending.restoreFields();
    return Promise.resolve(false);
  }
  const number = ++tapsMade;
  const ticket = options.repeatable ? String(number) : JSON.stringify(move);
  if (onTheWay.has(ticket)) return Promise.resolve(false);
  const { from, outcome, checked, seat = screen().seat } = options;
  const seen = Number((checked && from?.closest("[data-drawn-at]")?.getAttribute("data-drawn-at")) || screen().seq);
  const keepField = keeperOf(from);
  const tap = { from, outcome };
  // The time runs from the tap, however long it waits in the queue.
  const deadline = deadlineOfWaitingTap ?? newDeadline();
  const go = () => deliver(move, options, seen, deadline, seat);
  // The request is sent before anything is drawn. Taps queued behind a lost one are dropped with it.
  const delivery = onTheWay.size && !leaving ? queue.then(() => number > lostUpTo && go()) : go();
  onTheWay.add(ticket);
  pending.begin(tap);
  queue = delivery.catch(reportError).then((stored) => {
    if (stored) keepField();
    onTheWay.delete(ticket);
    pending.end(tap);
    return Boolean(stored);
  });
  if (!options.repeatable) guardSpot(queue);
  return queue;
}
