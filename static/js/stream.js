// The live connection. A sleeping phone's stream dies in silence, so it is watched, and remade on every waking.
import { $, app, path } from "./dom.js";
import { screen, show } from "./screen.js";

const SILENCE_MS = 12_000;
const RETRY_MS = 1000;
const FIRST_WAIT_MS = 800;
const WARN_AFTER_TRIES = 2;
const FROZEN_MS = 1500;

let source = null;
let heardAt = 0;
let tickedAt = Date.now();
let retry;
let down = false;
let clockOffset = Number(app.dataset.now) - Date.now() / 1000;

export const serverTime = () => Date.now() / 1000 + clockOffset;
export const isCutOff = () => down || !navigator.onLine;

function setDown(isDown) {
  down = isDown;
  $("#offline").hidden = !isDown;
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

/** A request may go down a kept-alive connection that died in its sleep, so an unanswered one is soon made again. */
function open(unanswered) {
  close();
  if (document.hidden) return;
  if (unanswered >= WARN_AFTER_TRIES) setDown(true);
  heardAt = Date.now();
  retry = setTimeout(() => open(unanswered + 1), FIRST_WAIT_MS * 2 ** unanswered);
  source = new EventSource(`${path}/stream?stamp=${screen().stamp}&lang=${document.documentElement.lang}`);
  let restarted = true;
  const listen = (name, handle) =>
    source.addEventListener(name, (event) => {
      heardAt = Date.now();
      clearTimeout(retry);
      setDown(false);
      app.classList.add("online");
      handle(event.data);
    });
  listen("time", (now) => (clockOffset = Number(now) - Date.now() / 1000));
  // After a restart with a clock set back, the first screen may look older than ours. It is still the truth.
  listen("screen", (html) => show(html, { evenIfOlder: restarted }));
  listen("connected", (seats) => {
    restarted = false;
    for (const seat of "ab") app.classList.toggle(`here-${seat}`, seats.includes(seat));
  });
  source.onerror = () => {
    if (source.readyState === EventSource.CLOSED) leaveIfGone();
    lost();
  };
}

async function leaveIfGone() {
  const reply = await fetch(path, { method: "HEAD" }).catch(() => null);
  if (reply?.status === 404) location.reload();
}

setInterval(() => {
  const now = Date.now();
  const wasFrozen = now - tickedAt > FROZEN_MS;
  tickedAt = now;
  if (document.hidden) return;
  if (wasFrozen) connect();
  else if (source && now - heardAt > SILENCE_MS) lost();
}, 500);

// A browser holds only six connections to one host, so a hidden page gives its stream up.
document.addEventListener("visibilitychange", connect);
document.addEventListener("resume", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", close);
addEventListener("online", connect);
addEventListener("offline", lost);
