// @ts-check
// This page opens in place of any other when there is no signal. It shows the last known board, the rulebook and a link
// to Just count.
import { goOnCounting } from "./board-count.js";
import { $, $$, $input, find } from "./dom.js";
import "./installing.js";
import { lastBoard } from "./last-board.js";

const LOOK_EVERY_MS = 3000;

const board = lastBoard();
const ruleAsked = location.pathname.startsWith("/rules") || location.hash === "#rules";

/** @param {string} text */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ł", "l");

/** @param {string} wanted */
function showPart(wanted) {
  for (const tab of $$("[data-shows]")) {
    const chosen = tab.dataset.shows === wanted;
    tab.setAttribute("aria-pressed", String(chosen));
    $(`#${tab.dataset.shows}`).hidden = !chosen;
  }
}

function narrowRules() {
  const words = plain($input("#rule-words").value).split(/\s+/);
  for (const rule of $$("#rulebook details")) {
    const text = plain(rule.textContent ?? "");
    rule.hidden = !words.every((word) => text.includes(word));
  }
  $("#overview").hidden = words.some(Boolean);
  $("#no-rule").hidden = Boolean(find("#rulebook details:not([hidden])"));
}

/** @param {string} id */
function openRule(id) {
  const rule = document.getElementById(id);
  rule?.setAttribute("open", "");
  rule?.scrollIntoView({ block: "center" });
}

/** Once the signal is back, goes on to the page that was asked for, unless the player is reading the rules. */
async function lookForSignal() {
  const reply = await fetch("/healthz", { signal: AbortSignal.timeout(LOOK_EVERY_MS) }).catch(() => null);
  $("#signal-back").hidden = !reply?.ok;
  $("#no-signal").hidden = Boolean(reply?.ok);
  if (reply?.ok && $("#rulebook").hidden) goOn();
  else setTimeout(lookForSignal, LOOK_EVERY_MS);
}

function goOn() {
  if (location.pathname === "/offline") location.replace(board?.path ?? "/");
  else location.reload();
}

if (board) {
  const when = new Date(board.at).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  $("#old-board time").textContent = when;
  $("#old-screen").innerHTML = board.html;
  const countOn = $("#count-old-board");
  // A board stored by an earlier release lacks the crystals, so it can't be counted on from.
  countOn.hidden = !find("#old-screen [data-crystals]");
  countOn.addEventListener("click", (event) => {
    if (goOnCounting(board)) return;
    event.preventDefault();
    countOn.textContent = countOn.dataset.refused ?? "";
  });
}
$("#parts").hidden = !board;
showPart(board && !ruleAsked ? "old-board" : "rulebook");
openRule(`rule-${location.pathname.split("/rules/")[1]}`);

for (const tab of $$("[data-shows]")) tab.addEventListener("click", () => showPart(tab.dataset.shows ?? ""));
for (const line of $$("#overview a")) {
  // Following the link would add a history entry, so Back would no longer return to the count.
  line.addEventListener("click", (event) => {
    event.preventDefault();
    openRule(line.getAttribute("href")?.slice(1) ?? "");
  });
}
$("#rule-words").addEventListener("input", narrowRules);
$("#signal-back").addEventListener("click", goOn);
setTimeout(lookForSignal, LOOK_EVERY_MS);
