// The sheet that rises over the board, and what it shares with the pad: the backdrop and the focus.
import { $, $$, app, onTap, swap } from "./dom.js";
import { onScreen, screen } from "./screen.js";
import { isSending, whenSent } from "./send.js";
import { guardSpot } from "./taps.js";

const sheet = $("#sheet");
const body = $("#sheet-body");
const loaded = [];
let trail = [];
let raised = null;
let opener = null;
let loads = 0;

export const isRaised = (panel) => (panel ? raised === panel : raised !== null);
export const onSheetLoaded = (listener) => loaded.push(listener);
export const sheetPiece = () => (raised === sheet ? trail.at(-1)?.piece : undefined);

function fitBoardBehind() {
  app.classList.toggle("showing-challenge", raised === sheet && trail.at(-1).url.endsWith("/challenge"));
  for (const part of $("#screen").children) part.inert = raised !== null && !part.matches(".banner");
}

export function raise(panel) {
  if (raised) raised.hidden = true;
  else opener = document.activeElement;
  raised = panel;
  panel.hidden = $("#backdrop").hidden = false;
  fitBoardBehind();
  panel.focus({ preventScroll: true });
  guardSpot();
}

export function lower() {
  if (!raised) return;
  raised.hidden = $("#backdrop").hidden = true;
  raised = null;
  trail = [];
  fitBoardBehind();
  if (opener?.isConnected) opener.focus({ preventScroll: true });
}

async function load({ fresh }) {
  const { url } = trail.at(-1);
  const mine = ++loads;
  const reply = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  const text = await reply?.text().catch(() => null);
  if (mine !== loads || (!text && !fresh)) return;
  await swap(body, text ?? $("#unloaded").innerHTML, "innerMorph");
  for (const listener of loaded) listener();
}

function showTop() {
  body.replaceChildren();
  $("#sheet-back").hidden = trail.length < 2;
  $("#by-hand").hidden = !trail.at(-1).piece;
  $("#sheet-scroller").scrollTop = 0;
  raise(sheet);
  for (const listener of loaded) listener();
  load({ fresh: true });
}

export function openSheet(url, piece) {
  // Going back returns to the question, not to an empty box.
  const question = $("#question", body)?.value;
  if (raised === sheet && question !== undefined) {
    trail.at(-1).url = `${trail.at(-1).url.split("&q=")[0]}&q=${encodeURIComponent(question)}`;
  }
  trail = [...(raised === sheet ? trail : []), { url, piece }];
  showTop();
}

onScreen(async () => {
  fitBoardBehind();
  if (raised !== sheet) return;
  const piece = sheetPiece();
  if ((piece && !$(`#${piece}`)) || (app.classList.contains("showing-challenge") && !screen().challenge)) return lower();
  for (const form of $$("[data-refreshes]", body)) htmx.trigger(form, "refresh");
  // A number being stepped is ahead of the server until its last tap has landed.
  while (isSending()) await whenSent();
  if (raised === sheet && $("[data-live]", body)) load({ fresh: false });
});

onTap("[data-close]", () => {
  lower();
  guardSpot();
});
onTap("#sheet-back", () => {
  trail.pop();
  showTop();
});
onTap("a[data-sheet]", (link, event) => {
  event.preventDefault();
  const url = new URL(link.href);
  // A rule opened at a table shows that table's options.
  if (url.pathname.startsWith("/rules")) url.searchParams.set("table", app.dataset.table);
  openSheet(url.pathname + url.search);
});
