// @ts-check
// Keeps the pad's keys and the host's draft of them in step. What the keys mean is the host's business.
import { applyConditions } from "./conditions.js";
import { $, $$, $$inputs, $input, find, load, path } from "./dom.js";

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

export function showKeys() {
  const facts = Object.fromEntries(new FormData(form));
  const detail =
    (facts.more || facts.name || facts.text || facts.picture || facts.mode === "repair" || facts.tab === "other") &&
    "yes";
  const composing = (facts.adding || facts.tab !== "minion") && "yes";
  applyConditions(form, { ...facts, detail, composing, aside: form.dataset.aside });
  for (const key of $$inputs("[data-from]:not(:checked)", form)) setPlusKey(key, "");
}

/**
 * @param {HTMLInputElement} key
 * @param {string} number
 */
function setPlusKey(key, number) {
  key.value = number || String(key.dataset.from);
  $("span", /** @type {HTMLElement} */ (key.parentElement)).textContent = `${number}+`;
}

/**
 * The first tap on "+" gives the next number; each further tap adds one.
 * @param {HTMLInputElement} key
 */
export function countOn(key) {
  setPlusKey(key, String(Number(key.value) + Number(key.nextElementSibling?.textContent !== "+")));
  redraft();
}

function outdate() {
  clearTimeout(typing);
  field("revision").value = String(++revision);
  // A tap on it now waits for the draft.
  $("#pad-go").removeAttribute("aria-disabled");
  form.setAttribute("aria-busy", "true");
  showKeys();
}

const isFresh = () => $("#pad-foot").dataset.revision === String(revision);

/**
 * With no answer the draft stays stale, and the main key says so.
 * @param {string} url
 * @param {{abort: () => void} & RequestInit} request
 */
function fetchOrNothing(url, request) {
  const timer = setTimeout(request.abort, PATIENCE_MS);
  return fetch(url, request)
    .catch(() => new Response(null, { status: 204 }))
    .finally(() => clearTimeout(timer));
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
      if (asked === revision) form.removeAttribute("aria-busy");
      // A longer draft takes its room from the keys.
      find("textarea:focus", form)?.scrollIntoView({ block: "nearest" });
    });
}

/** Resolves to whether the draft on show is that of the keys as they are now. */
export async function caughtUp() {
  await asking;
  if (!isFresh()) redraft();
  for (let awaited; awaited !== asking; await awaited) awaited = asking;
  return isFresh();
}

/**
 * Blank keys, or those that the host fills in for `query`. Resolves to whether they are there.
 * @param {Record<string, string>} [query]
 */
export async function startOver(query) {
  outdate();
  htmx.trigger(form, "htmx:abort");
  htmx.trigger(keys, "htmx:abort");
  keys.innerHTML = query ? "" : blank.keys;
  $("#draft").innerHTML = blank.draft;
  if (query && !(await load(keys, `${path}/keys?${new URLSearchParams(query)}`))) return false;
  if (!field("adding")) return false;
  redraft();
  return true;
}

/**
 * Starts the keys of a minion's ability, or with "" leaves them.
 * @param {string} ability
 */
export function compose(ability) {
  field("adding").value = ability;
  $("#composer").replaceChildren();
  redraft();
}

/** Moves the effect that is on the keys on to the card. */
export function keepPart() {
  const value = $("#pad-foot").dataset.part;
  if (!value) return false;
  $("#parts").append(Object.assign(document.createElement("input"), { type: "hidden", name: "part", value }));
  for (const key of $$inputs('[name="amount"]', form)) key.checked = false;
  return true;
}

/** @param {string | undefined} part */
export function dropPart(part) {
  $$inputs("#parts input")
    .find((input) => input.value === part)
    ?.remove();
  redraft();
}

/** @param {Event} event */
function changed({ target, type }) {
  const key = /** @type {HTMLInputElement} */ (target);
  const typed = key.matches("textarea, input:not([type], [readonly])");
  if (!key.name || key.name === "q" || typed !== (type === "input")) return;
  // A photo's known card stands only until a key says otherwise.
  if (key.closest("#pad-keys") && !["more", "placed"].includes(key.name)) field("known").value = "";
  for (const doubt of $$(".unsure", form)) if (doubt.contains(key)) doubt.classList.remove("unsure");
  if (!typed) return redraft();
  outdate();
  typing = setTimeout(redraft, TYPING_PAUSE_MS);
}

for (const name of ["change", "input", "stepped"]) form.addEventListener(name, changed);
