// Sending moves: one at a time, each with an id, so that one whose reply is lost is retried and lands once.
import { $, app, path } from "./dom.js";
import { showNotice } from "./notice.js";
import { screen, show } from "./screen.js";
import { connect, isCutOff } from "./stream.js";
import { guardSpot } from "./taps.js";

const ATTEMPT_MS = 2500;
// Past this a tap is dropped: landing any later, it would surprise the players.
const GIVE_UP_MS = 6000;
// These mean the same whatever has happened meanwhile.
const ANY_TIME = new Set(["rename", "pick_deck", "answer", "hand_over", "stop_sharing", "challenge", "propose"]);
const ACTIONS = new Set(["play", "pay", "attack", "hero_attack"]);

let failedAt = 0;
let queue = Promise.resolve();
const waiting = new Set();
const ownSteps = new Map();

export const isSending = () => waiting.size > 0;
export const whenSent = () => queue;

// crypto.randomUUID needs a secure origin.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

async function post(body) {
  const deadline = Date.now() + GIVE_UP_MS;
  while (Date.now() < deadline) {
    try {
      const headers = { "Content-Type": "application/json", "HX-Request": "true" };
      const url = `${path}/moves?lang=${document.documentElement.lang}`;
      const reply = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(ATTEMPT_MS) });
      // A proxy answers so when the server is away.
      if (reply.status !== 502 && reply.status !== 504) return { ok: reply.ok, html: await reply.text() };
    } catch {
      if (!navigator.onLine) break;
    }
    await new Promise((resume) => setTimeout(resume, 250));
  }
  return null;
}

async function deliver(move, options, seen, seat, tappedAt) {
  // Taps that queued behind a lost one go with it.
  if (tappedAt <= failedAt) return false;
  // A tap made before our own last move showed is still meant for the position after it.
  while (ownSteps.has(seen)) seen = ownSteps.get(seen);
  const seq = (options.repeatable && !options.checked) || ANY_TIME.has(move.type) ? undefined : seen;
  const reply = await post(JSON.stringify({ id: newId(), seq, seat, move, ...options.extra }));
  if (!reply) {
    showNotice($("#unconfirmed").innerHTML);
    connect();
    failedAt = Date.now();
  } else if (reply.ok) {
    await show(reply.html);
    if (Number(/data-seq="(\d+)"/.exec(reply.html)[1]) === seen + 1) ownSteps.set(seen, seen + 1);
    options.done?.();
  } else {
    const again = (changed) => () => send(changed, options);
    showNotice(reply.html, { retry: again(move), force: ACTIONS.has(move.type) && again({ ...move, force: true }) });
  }
  return Boolean(reply?.ok);
}

/**
 * Resolves to whether the move was stored.
 * Options: `from` (the control to mark), `seat`, `extra` (envelope fields), `done`, and `repeatable` for quick taps
 * that must all count. Those carry no `seq`, unless they are also `checked`.
 */
export function send(move, options = {}) {
  if (isCutOff()) {
    showNotice($("#unsent").innerHTML);
    return Promise.resolve(false);
  }
  const ticket = options.repeatable ? {} : JSON.stringify(move);
  if (waiting.has(ticket)) return Promise.resolve(false);
  const { seq, seat } = screen();
  const tappedAt = Date.now();
  waiting.add(ticket);
  app.classList.add("sending");
  options.from?.classList.add("pending");
  queue = queue
    .then(() => deliver(move, options, Number(seq), options.seat ?? seat, tappedAt))
    .catch(console.error)
    .finally(() => {
      waiting.delete(ticket);
      app.classList.toggle("sending", isSending());
      options.from?.classList.remove("pending");
    });
  if (!options.repeatable) guardSpot(queue);
  return queue;
}
