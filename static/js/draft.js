// @ts-check
// The draft is the server's reading of the card being entered. This script keeps the pad in step with it, because the
// server decides what each key writes.
import { $, $$, $input, load, path } from "./dom.js";
import { layOutNumbers } from "./numbers.js";

const TYPING_PAUSE_MS = 200;
const PATIENCE_MS = 4000;

export const form = /** @type {HTMLFormElement} */ ($("#pad"));
const keys = $("#pad-keys");
const blank = { keys: keys.innerHTML, draft: $("#draft").innerHTML };
let revision = 0;
let typing = 0;
/** @type {Promise<unknown>} */
let asking = Promise.resolve();

/** @param {string} name */
export const field = (name) => $input(`[name="${name}"]`, form);

function tellChanged() {
  layOutNumbers(keys, Number(field("cost").value));
  form.dispatchEvent(new Event("drafted"));
}

function outdate() {
  clearTimeout(typing);
  field("revision").value = String(++revision);
  // The main button is enabled, and a tap on it waits for the new draft.
  $("#pad-go").removeAttribute("aria-disabled");
  form.setAttribute("aria-busy", "true");
  tellChanged();
}

export const isFresh = () => $("#pad-foot").dataset.revision === String(revision);

/**
 * If the host doesn't answer, the draft stays stale and a tap on the main button reports that.
 * @param {string} url
 * @param {{abort: () => void} & RequestInit} request
 */
function fetchOrNothing(url, request) {
  const timer = setTimeout(request.abort, PATIENCE_MS);
  return fetch(url, request)
    .catch(() => new Response(null, { status: 204 }))
    .finally(() => clearTimeout(timer));
}

/**
 * Adopts the card text that the server sent. Until then, every request repeats all unanswered key presses, so that none
 * is lost or applied twice.
 */
function takeText() {
  const presses = $$('[name="press"]', keys);
  if (!presses.length) return;
  for (const press of presses) press.remove();
  for (const [name, value] of Object.entries(JSON.parse(String($("#pad-foot").dataset.fields))))
    field(name).value = value;
  field("text").scrollTop = field("text").scrollHeight;
}

export function redraft() {
  outdate();
  const asked = revision;
  asking = htmx
    .ajax("POST", `${path}/draft`, {
      source: form,
      target: "#draft",
      swap: "innerMorph settle:0",
      fetch: fetchOrNothing,
    })
    .finally(() => {
      if (isFresh()) takeText();
      if (asked === revision) form.removeAttribute("aria-busy");
      tellChanged();
    });
}

/**
 * @param {string} value a key's name
 * @param {boolean} adds whether the player means it to put words in
 */
export function press(value, adds = false) {
  const waiting = Object.assign(document.createElement("input"), { type: "hidden", name: "press", value });
  if (adds) waiting.dataset.adding = `+${value}`;
  keys.append(waiting);
  if (!value.startsWith("panel:")) field("known").value = "";
  redraft();
}

/** Resolves to whether the draft on screen matches the pad's current fields. */
export async function caughtUp() {
  await asking;
  if (!isFresh()) redraft();
  for (let awaited; awaited !== asking; await awaited) awaited = asking;
  return isFresh();
}

/**
 * Shows blank keys, or those that the host fills in for `query`. Resolves to whether they loaded.
 * @param {Record<string, string>} [query]
 */
export async function startOver(query) {
  htmx.trigger(form, "htmx:abort");
  htmx.trigger(keys, "htmx:abort");
  keys.innerHTML = query ? "" : blank.keys;
  $("#draft").innerHTML = blank.draft;
  outdate();
  if (!query) {
    form.removeAttribute("aria-busy");
    $("#pad-go").setAttribute("aria-disabled", "true");
    return true;
  }
  if (!(await load(keys, `${path}/keys?${new URLSearchParams(query)}`)) || !field("kind")) return false;
  redraft();
  return true;
}

/** @param {Event} event */
function changed({ target, type }) {
  const key = /** @type {HTMLInputElement} */ (target);
  const typed = key.matches("textarea, input:not([type])");
  if (!key.name || key.name === "q" || typed !== (type === "input")) return;
  // A card recognised from a photo is dropped as soon as the player changes a key.
  if (key.closest("#pad-keys")) field("known").value = "";
  for (const doubt of $$(".unsure", form)) if (doubt.contains(key)) doubt.classList.remove("unsure");
  if (!typed) return redraft();
  // While the host is slow, the player may type what a key was meant to write. The key must then not toggle it off.
  if (key.name === "text")
    for (const waiting of $$("[data-adding]", keys)) waiting.setAttribute("value", String(waiting.dataset.adding));
  outdate();
  typing = setTimeout(redraft, TYPING_PAUSE_MS);
}

for (const name of ["change", "input"]) form.addEventListener(name, changed);
