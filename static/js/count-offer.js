// @ts-check
// This script offers "Go on counting" while the server is unreachable. Once the server is back, it offers to send the
// counted score to the table.
import { goOnCounting, isSettled, settle, termsOf } from "./board-count.js";
import { current } from "./count/store.js";
import { $, app, find, onTap, overStrip, path } from "./dom.js";
import { showNotice } from "./notice.js";
import { onScreen, screen, screenHtml } from "./screen.js";
import { isSending } from "./send.js";
import { openSheet } from "./sheets.js";
import { connect, isCutOff } from "./stream.js";

const LOOK_EVERY_MS = 500;
const LOOKS_UNTIL_LOST = 10;
const COUNT = "/count";

const countOn = $("#count-on");
const offer = $("#count-back");
// The count is loaded ahead in a hidden frame, because plain HTTP has no service worker and a private window has no
// cache.
const frame = Object.assign(document.createElement("iframe"), { id: "count-frame", hidden: true });
let looksCutOff = 0;
let asked = 0;
let wantsChanges = false;

/** The frame's page may load without its script, so this looks for an element that the script draws. */
const isFrameReady = () => Boolean(frame.contentDocument?.querySelector("#a"));

function loadFrame() {
  if (screen().kind === "result" || isFrameReady() || frame.dataset.loading) return;
  Object.assign(frame, { title: countOn.textContent, src: COUNT }).dataset.loading = "yes";
  if (!frame.isConnected) document.body.append(frame);
}

function showCount() {
  if (!frame.hidden) return;
  if (!goOnCounting({ path, html: screenHtml() })) return showNotice($("#no-storage").innerHTML);
  // A reload fails without the host. Back then returns to the count's own address, which the browser has cached.
  history.replaceState(history.state, "", COUNT);
  history.pushState(history.state, "", COUNT);
  wantsChanges = frame.hidden = false;
  app.inert = true;
  frame.focus();
}

function hideCount() {
  if (location.pathname !== path) history.replaceState(history.state, "", path);
  if (frame.hidden) return;
  frame.hidden = true;
  app.inert = false;
  offerCount();
  // The count may find the host before the table does, and the sheet's button works only once the table is connected.
  if (wantsChanges && isCutOff()) connect();
  else showWantedChanges();
}

function showWantedChanges() {
  if (!wantsChanges || !frame.hidden) return;
  wantsChanges = false;
  showChanges();
}

function ownCount() {
  const count = current();
  return count?.table?.path === path ? count : undefined;
}

/** @param {import("./count/store.js").Count} count */
const sheetFor = (count) => `${path}/count?terms=${encodeURIComponent(termsOf(count))}`;

/** Only the host knows whether the count would change anything, or whether the other phone's was taken instead. */
async function offerCount() {
  const [count, asking] = [ownCount(), ++asked];
  let verdict;
  if (count && !isSettled(count) && screen().kind === "board") {
    const text = await fetch(sheetFor(count)).then((reply) => reply.text(), String);
    if (asking !== asked) return;
    verdict = find("[data-offer]", new DOMParser().parseFromString(text, "text/html"))?.dataset.offer;
    if (verdict === "closed") settle(count);
  }
  offer.hidden = verdict !== "open";
  if (!offer.hidden) overStrip(offer);
}

function showChanges() {
  const count = ownCount();
  if (count) openSheet(sheetFor(count));
}

function refresh() {
  loadFrame();
  offerCount();
}

frame.addEventListener("load", () => {
  delete frame.dataset.loading;
  frame.contentDocument?.querySelector("#host-back")?.addEventListener("click", (event) => {
    event.preventDefault();
    if (!wantsChanges) history.back();
    wantsChanges = true;
  });
});

addEventListener("popstate", hideCount);
onTap("#count-on", showCount);
onTap("#count-look", showChanges);
onTap("#count-dismiss", () => {
  const count = ownCount();
  if (count) settle(count);
  offerCount();
});

setInterval(() => {
  looksCutOff = isCutOff() && !document.hidden ? looksCutOff + 1 : 0;
  // A tap that is still on its way is first reported as unconfirmed.
  const isLost = looksCutOff > LOOKS_UNTIL_LOST && !isSending();
  const isOffered = isLost && screen().kind === "board" && isFrameReady();
  if (countOn.hidden === isOffered) countOn.hidden = !isOffered;
  if (isLost) offer.hidden = true;
}, LOOK_EVERY_MS);

onScreen(refresh);
// The offer lies over End turn, so it goes at once and doesn't wait for the next look.
document.addEventListener("connected", () => {
  countOn.hidden = true;
});
document.addEventListener("connected", refresh);
document.addEventListener("connected", showWantedChanges);
addEventListener("resize", () => offer.hidden || overStrip(offer));
refresh();
if (location.hash === "#count") {
  history.replaceState(history.state, "", path);
  showChanges();
}
