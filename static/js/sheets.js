// @ts-check
// A sheet is a panel that rises over the board. This script runs it, and the backdrop and focus that it shares with the
// pad.
import { $, $$, $input, app, find, load, onTap } from "./dom.js";
import { layer } from "./layers.js";
import { restoreFields } from "./pending.js";
import { onScreen, screen } from "./screen.js";
import { isSending, whenSent } from "./send.js";
import { guardSpot } from "./taps.js";

const RETRY_MS = 1500;

const sheet = $("#sheet");
const body = $("#sheet-body");
const cover = layer(lower);
/** @type {(() => void)[]} */
const loaded = [];
/** Each sheet that was opened from the one before it has a layer of its own. */
let trail = /** @type {{url: string, piece?: string, step?: ReturnType<typeof layer>}[]} */ ([]);
/** @type {HTMLElement | null} */
let raised = null;
/** @type {Element | null} */
let opener = null;
let retry = 0;

/** @param {HTMLElement} [panel] */
export const isRaised = (panel) => (panel ? raised === panel : raised !== null);
/** @param {() => void} listener */
export const onSheetLoaded = (listener) => loaded.push(listener);
export const sheetPiece = () => trail.at(-1)?.piece;

function fitBoardBehind() {
  app.classList.toggle("showing-challenge", Boolean(trail.at(-1)?.url.endsWith("/challenge")));
  for (const part of $$("#screen > *")) part.inert = raised !== null && !part.matches(".banner");
}

/** @param {HTMLElement} panel */
function putAway(panel) {
  // Leaving the field sends what was being typed, or resets it.
  find(":focus", panel)?.blur();
  panel.hidden = true;
  for (const { step } of trail) step?.close();
  trail = [];
  clearTimeout(retry);
}

/** @param {HTMLElement} panel */
export function raise(panel) {
  if (!raised) opener = document.activeElement;
  else if (raised !== panel) putAway(raised);
  raised = panel;
  panel.hidden = $("#backdrop").hidden = false;
  cover.open();
  fitBoardBehind();
  panel.focus({ preventScroll: true });
  guardSpot();
}

export function lower() {
  if (!raised) return;
  putAway(raised);
  $("#backdrop").hidden = true;
  raised = null;
  cover.close();
  fitBoardBehind();
  if (opener instanceof HTMLElement && opener.isConnected) opener.focus({ preventScroll: true });
}

async function fill() {
  clearTimeout(retry);
  const top = trail.at(-1);
  if (!top) return;
  const { seq } = screen();
  const tryAgain = () => {
    if (!body.childElementCount) body.innerHTML = $("#unloaded").innerHTML;
    for (const listener of loaded) listener();
    retry = setTimeout(fill, RETRY_MS);
  };
  if (!(await load(body, top.url, tryAgain))) return;
  body.dataset.drawnAt = seq;
  restoreFields();
  for (const listener of loaded) listener();
  if (seq !== screen().seq) refresh();
}

async function refresh() {
  // While taps on a stepper are still being sent, the number on screen is newer than the server's.
  while (isSending()) await whenSent();
  if (find("[data-live]", body)) fill();
}

function refreshForms() {
  if (raised === sheet) for (const form of $$("[data-refreshes]", body)) htmx.trigger(form, "refresh");
}

function showTop() {
  body.replaceChildren();
  raise(sheet);
  $("#sheet-back").hidden = trail.length < 2;
  $("#by-hand").hidden = !sheetPiece();
  $("#sheet-scroller").scrollTop = 0;
  for (const listener of loaded) listener();
  fill();
}

function goBack() {
  trail.pop()?.step?.close();
  showTop();
}

/** @type {(url: string, piece?: string) => void} */
export function openSheet(url, piece) {
  raise(sheet);
  const from = trail.at(-1);
  // Going back returns to the question, not to an empty box.
  const question = $input("#question", body)?.value;
  if (from && question !== undefined) {
    const asked = new URL(from.url, location.href);
    asked.searchParams.set("q", question);
    from.url = asked.pathname + asked.search;
  }
  const step = from && layer(goBack);
  step?.open();
  trail.push({ url, piece, step });
  showTop();
}

onScreen(() => {
  if (raised) fitBoardBehind();
  if (raised !== sheet) return;
  const piece = sheetPiece();
  const settled = app.classList.contains("showing-challenge") && !screen().challenge;
  if (settled || (piece && !find(`#${piece}`))) return lower();
  refreshForms();
  refresh();
});
document.addEventListener("connected", refreshForms);
// The buttons are removed until the host has previewed the change, because they would propose the previous one.
for (const name of ["change", "stepped"])
  body.addEventListener(name, () => find("#amend .amend-keys")?.replaceChildren());

onTap("[data-close]", () => {
  lower();
  guardSpot();
});
onTap("#sheet-back", goBack);
onTap("a[data-sheet]", (link, event) => {
  event.preventDefault();
  const url = new URL(/** @type {HTMLAnchorElement} */ (link).href);
  // A rule opened at a table shows that table's options.
  if (url.pathname.startsWith("/rules")) url.searchParams.set("table", app.dataset.table ?? "");
  openSheet(url.pathname + url.search);
});
// An iPhone sends no click from a plain element that has no listener of its own.
$("#backdrop").addEventListener("click", () => {});
