// @ts-check
// This script keeps the event stream open. A sleeping phone's stream dies silently, so the stream is watched, and
// reopened whenever the phone wakes. `navigator.onLine` can be false while the server is reachable, so its events only
// prompt a new attempt.
import { $, app, path } from "./dom.js";
import { release } from "./release.js";
import { screen, show } from "./screen.js";

const SILENCE_MS = 12_000;
const RETRY_MS = 1000;
const RETRY_WHEN_FULL_MS = 5000;
const FIRST_WAIT_MS = 800;
const WARN_AFTER_TRIES = 2;
const FROZEN_MS = 1500;
const OFFSETS_KEPT = 3;

const bar = $("#offline");
const warning = $("p", bar);
const notConnected = warning.textContent;
/** @type {EventSource | null} */
let source = null;
let heardAt = Date.now();
let openedAt = 0;
let tickedAt = Date.now();
let retry = 0;
let down = false;
/** Each offset is the server's time in one message, minus this device's time when that message arrived. */
let offsets = [Number(app.dataset.now) - Date.now() / 1000];

/** Estimates the host's time in seconds. The estimate is never ahead of the host's clock. */
export const serverTime = () => Date.now() / 1000 + Math.max(...offsets);
export const isCutOff = () => down;
export const lastHeard = () => heardAt;

const address = () => `${path}/stream?stamp=${screen().stamp}&lang=${document.documentElement.lang}&release=${release}`;

/** @param {boolean} isDown */
function setDown(isDown) {
  if (down === isDown) return;
  down = isDown;
  warning.textContent = notConnected;
  bar.hidden = !isDown;
  app.classList.toggle("cut-off", isDown);
}

function close() {
  clearTimeout(retry);
  source?.close();
  source = null;
  app.classList.remove("online");
}

function lost() {
  close();
  setDown(true);
  retry = setTimeout(connect, RETRY_MS);
}

export const connect = () => open(0);

/**
 * Opens the stream. The request may use a kept-alive connection that has died, so an unanswered one is soon repeated.
 * @param {number} unanswered
 */
function open(unanswered) {
  close();
  if (document.hidden) return;
  if (unanswered >= WARN_AFTER_TRIES) setDown(true);
  openedAt = Date.now();
  retry = setTimeout(() => open(unanswered + 1), Math.min(FIRST_WAIT_MS * 2 ** unanswered, SILENCE_MS));
  const opened = new EventSource(address());
  source = opened;
  let first = true;
  /** @type {(name: string, handle: (data: string) => void) => void} */
  const listen = (name, handle) =>
    opened.addEventListener(name, (event) => {
      heardAt = Date.now();
      handle(event.data);
    });
  listen("upgraded", () => {
    close();
    setDown(true);
    location.reload();
  });
  listen("reconnect", connect);
  listen("time", (now) => {
    // Either clock may have been set since the last stream.
    offsets = [Number(now) - Date.now() / 1000, ...(first ? [] : offsets)].slice(0, OFFSETS_KEPT);
    clearTimeout(retry);
  });
  // After a restart with the clock set back, the first screen may look older than ours, but it is still the current
  // one.
  listen("screen", (html) => show(html, { evenIfOlder: first }));
  listen("connected", (seats) => {
    first = false;
    setDown(false);
    if (!app.classList.contains("online")) document.dispatchEvent(new Event("connected"));
    app.classList.add("online");
    for (const seat of "ab") app.classList.toggle(`here-${seat}`, seats.includes(seat));
  });
  opened.onerror = () => {
    if (opened.readyState === EventSource.CLOSED) askWhy();
    lost();
  };
}

/** An EventSource hides a refusal's status and text, so the request is repeated with fetch to read them. */
async function askWhy() {
  const asking = new AbortController();
  try {
    const reply = await fetch(address(), { headers: { "HX-Request": "true" }, signal: asking.signal });
    if (reply.status === 404) location.reload();
    if (reply.status !== 429) return;
    const words = new DOMParser().parseFromString(await reply.text(), "text/html").body.textContent;
    if (!down) return;
    warning.textContent = words;
    close();
    retry = setTimeout(connect, RETRY_WHEN_FULL_MS);
  } catch {
    // The warning already says that the host is out of reach.
  } finally {
    asking.abort();
  }
}

setInterval(() => {
  const now = Date.now();
  const wasFrozen = Math.abs(now - tickedAt) > FROZEN_MS;
  tickedAt = now;
  if (document.hidden) return;
  if (wasFrozen) connect();
  else if (source && now - Math.max(heardAt, openedAt) > SILENCE_MS) lost();
}, 500);

// A browser holds only six connections to one host, so a hidden page gives its stream up.
document.addEventListener("visibilitychange", connect);
document.addEventListener("resume", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", close);
addEventListener("online", connect);
addEventListener("offline", connect);
