// @ts-check
// The pad is the panel where a player pays for a card, repairs a minion or applies an effect by hand.
import { aimingWith, carryOut, keyFor, refusalFor, stopAiming } from "./aim.js";
import { applyConditions } from "./conditions.js";
import { $, $$, $input, element, find, onTap, path } from "./dom.js";
import { caughtUp, field, form, isFresh, press, redraft, startOver } from "./draft.js";
import { onDrag } from "./drag.js";
import { layer } from "./layers.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { inTime } from "./send.js";
import { isRaised, lower, raise } from "./sheets.js";
import {
  areSuggestionsCurrent,
  knownKey,
  loadSuggestions,
  suggestionsCaughtUp,
  suggestionFacts,
} from "./suggestions.js";

/** @typedef {import("./aim.js").ButtonMove & {no_target?: boolean, secret?: string, asks?: string, answer?: string}} ButtonMove */

const KNOWN_CARD = "#suggestions .known";
const MOVE_DRAWN_MS = 200;
const SECRETS_KEPT_SECONDS = 7 * 24 * 3600;

const step = layer(stepBack);
let openings = 0;
let picks = 0;
/** This is the known card that the finger came down on. The list may move before the finger lifts. */
let pressedCard = /** @type {string | null | undefined} */ (null);
/** These are the views visited since the pad opened: "list", "keys", "search" or "modes". */
let views = /** @type {string[]} */ ([]);
let expanded = false;
let placed = false;
/** The card that was entered last is offered again until its move is stored, and after that move is undone. */
let entered = /** @type {{buttonMove: ButtonMove, turn?: string, plays: number} | null} */ (null);
/** This is the turn in which the player began entering a card. It is cleared when the move is made. */
let enteringIn = /** @type {string | undefined} */ (undefined);
/** These are the fields of a half-entered card, kept from when the pad was closed. */
let unfinished = /** @type {{fields: Record<string, string>, turn: string} | null} */ (null);

const cost = () => Number(field("cost").value);
const playing = () => field("mode").value === "play";
const view = () => views.at(-1) ?? (playing() && "deck" in suggestionFacts() ? "list" : "keys");
/** @type {(button: HTMLElement) => ButtonMove} */
const buttonMoveOf = (button) => JSON.parse(String(button.dataset.order));

function keepUnfinished() {
  const held = new FormData(form);
  const names = ["name", "text", "tribes", "attack", "health", "picture"].filter((name) => held.get(name));
  if (enteringIn === undefined || !names.length) return;
  const fields = Object.fromEntries(["mode", "kind", ...names].map((name) => [name, String(held.get(name))]));
  unfinished = { fields, turn: enteringIn };
}

/**
 * Offers the half-entered card on the "Play again" key, or else the card entered last. Returns whether there is one.
 */
function offerAgain() {
  const again = $("#play-again");
  if (unfinished?.turn !== screen().turn) unfinished = null;
  if (unfinished) {
    const { kind, name, text, attack = "?", health = "?" } = unfinished.fields;
    delete again.dataset.order;
    again.textContent = [again.dataset.prefix, kind === "minion" && `${attack}/${health}`, name || text]
      .filter(Boolean)
      .join(" ");
    return true;
  }
  if (!entered) return false;
  const { buttonMove, turn, plays } = entered;
  again.dataset.order = JSON.stringify(buttonMove);
  again.textContent = `${again.dataset.prefix} ${(!buttonMove.move.card?.name && !buttonMove.minion && buttonMove.extra?.text) || buttonMove.label}`;
  return turn === screen().turn && Number(suggestionFacts().plays ?? 0) <= plays;
}

function show() {
  const facts = Object.fromEntries(new FormData(form));
  const now = view();
  const deeper = now === "keys" && (facts.panel || facts.adding);
  const first = playing() && (now === "list" || (now === "keys" && facts.kind === "minion" && !deeper));
  const named = facts.name || facts.picture || facts.mode === "repair";
  const flags = {
    first,
    expanded,
    moment: now === "keys" && facts.panel && facts.panel !== "more",
    back: deeper || views.length,
    suggestions: now === "list" || (first && !named && !("deck" in suggestionFacts())),
    naming: facts.panel === "more" || (named && !deeper),
    again: offerAgain(),
  };
  for (const [name, holds] of Object.entries(flags)) facts[name] = holds ? "yes" : "";
  form.dataset.showing = now;
  applyConditions(form, { ...facts, view: now });
  for (const key of $$("[data-placed]", form)) key.setAttribute("aria-pressed", String(placed));
  if (!isRaised(form)) return;
  flags.back ? step.open() : step.close();
  // A card can be dragged in any direction only if the list fits, because a longer list must scroll.
  const list = find(".suggestions:not([hidden])", form);
  list?.classList.toggle("fits", list.scrollHeight <= list.clientHeight + 1);
}

/** @param {string} next */
function goTo(next) {
  views.push(next);
  show();
  if (next === "keys") redraft();
  if (next === "search") $("#card-search").focus();
}

function stepBack() {
  step.close();
  if (!isRaised(form)) return;
  if (view() === "keys" && (field("panel")?.value || field("adding")?.value)) press("panel:");
  else views.pop();
  show();
}

function showCost() {
  $("#pad-cost").textContent = field("cost").value;
  for (const key of $$("[data-cost]", form)) {
    const own = Number(key.dataset.cost);
    const paying = own ? own <= cost() : cost() === 0;
    key.className = `${find(`#crystal-${own}`)?.className ?? ""}${paying ? " paying" : ""}`;
  }
}

/** @param {Record<string, string>} [query] what the host fills the keys in from */
async function fillKeys(query) {
  const opening = ++openings;
  $("#pad-news").textContent = "";
  views = query?.mode === "play" && "deck" in suggestionFacts() ? ["keys"] : [];
  if (await startOver(query)) return;
  if (opening !== openings) return;
  lower();
  showNotice($("#unloaded").innerHTML);
}

/** @param {Record<string, string>} wanted */
function openPad(wanted) {
  keepUnfinished();
  enteringIn = wanted.mode === "play" ? screen().turn : undefined;
  field("mode").value = wanted.mode;
  field("cost").value = wanted.cost ?? "";
  if (playing()) loadSuggestions(); // The library may have been edited since the list was loaded.
  $input("#card-search").value = "";
  $("#matches").replaceChildren();
  expanded = placed = false;
  stopAiming();
  showCost();
  raise(form);
  fillKeys(playing() ? undefined : wanted);
  if (playing() && view() === "keys") redraft();
}

/**
 * @param {number} paid
 * @param {boolean} force
 */
function payWith(paid, force = false) {
  if (!force && refusalFor("pay", { retry: () => payWith(paid), force: () => payWith(paid, true) })) return;
  field("forced").value = force ? "yes" : "";
  openPad({ mode: "play", cost: String(paid) });
}

/** @type {(modes: ButtonMove[], question?: string) => void} */
function offerModes(modes, question) {
  $("#modes-title").textContent = question ?? String($("#modes-title").dataset.plain);
  const keys = modes.map((mode) => {
    const key = keyFor(mode);
    if (mode.answer) key.textContent = mode.answer;
    if (mode.no_target) key.append(element("em", String($("#modes").dataset.none)));
    return key;
  });
  $("#modes").replaceChildren(...keys);
  if (view() !== "modes") goTo("modes");
}

/** @param {ButtonMove} buttonMove */
function give(buttonMove) {
  if (buttonMove.modes) return offerModes(buttonMove.modes, buttonMove.asks);
  const { move } = buttonMove;
  if (playing()) {
    enteringIn = undefined;
    unfinished = null;
    if (field("forced").value || find('[name="force"]:checked', form)) move.force = true;
    // A card that is listed under another cost is played for the crystal that was tapped.
    if (move.type === "lay" || (move.type === "play" && buttonMove.price !== cost())) move.cost = cost();
    if (buttonMove.minion && placed) buttonMove.places = true;
  }
  lower();
  const { seat } = screen();
  carryOut(buttonMove, () => buttonMove.secret && tickOff(buttonMove.secret, String(seat)));
}

/**
 * Records a face-down card in a cookie, since only this browser may know it. web/views/board/face_down_cards.py reads
 * it.
 * @type {(key: string, seat: string) => void}
 */
function tickOff(key, seat) {
  const name = `face_down_${seat}=`;
  const earlier = document.cookie.split("; ").find((one) => one.startsWith(name)) ?? name;
  const line = encodeURIComponent(`${screen().seq} ${key}\n`);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs a secure origin.
  document.cookie = `${earlier}${line}; path=${path}; max-age=${SECRETS_KEPT_SECONDS}; samesite=strict`;
  loadSuggestions();
}

/** @type {(buttonMove: ButtonMove) => ButtonMove[]} */
const withModes = (buttonMove) => [buttonMove, ...(buttonMove.modes ?? []).flatMap(withModes)];

/** Returns a key's move, and remembers it if the player entered the card. @param {HTMLElement} key */
function taken(key) {
  const buttonMove = buttonMoveOf(key);
  if (key.matches("#pad-go, #laying *") && ["play", "lay"].includes(buttonMove.move.type)) {
    entered = { buttonMove: buttonMoveOf(key), turn: screen().turn, plays: Number(suggestionFacts().plays ?? 0) };
  } else if (key.id === "play-again" && entered) {
    entered.plays = Number(suggestionFacts().plays ?? 0);
    // The card may have been undone because of a wrong cost, so it takes the cost just tapped.
    for (const { move } of buttonMove.price === cost() ? [] : withModes(buttonMove)) {
      if (move.card) move.card.cost = cost();
      else move.printed = cost();
    }
  }
  return buttonMove;
}

function go() {
  const opening = openings;
  return inTime(caughtUp(), $("#pad-go"), (fresh) => {
    if (opening !== openings || !isRaised(form)) return;
    if (!fresh) showNotice($("#unsent").innerHTML);
    else if ($("#pad-go").dataset.order) give(taken($("#pad-go")));
    else if (field("panel").value && field("kind").value === "minion") press("panel:");
  });
}

/** Plays a known card as the current list has it, and waits for that list if need be. @param {string} card */
function pick(card) {
  const [number, opening, paid, from] = [++picks, openings, cost(), view()];
  const play = (current = true) => {
    if (number !== picks || opening !== openings || paid !== cost() || from !== view() || !isRaised(form)) return;
    const key = knownKey(card, paid);
    if (!current) showNotice($("#unsent").innerHTML);
    else if (key) give(buttonMoveOf(key));
    else $("#pad-news").textContent = String($("#suggestions").dataset.gone);
  };
  areSuggestionsCurrent() ? play() : inTime(suggestionsCaughtUp(), knownKey(card, paid) ?? $("#suggestions"), play);
}

/** @param {EventTarget | null} target */
const cardAt = (target) => /** @type {Element | null} */ (target)?.closest(KNOWN_CARD)?.getAttribute("data-card");

document.addEventListener("pointerdown", ({ target }) => {
  pressedCard = cardAt(target);
});
document.addEventListener("keydown", () => {
  pressedCard = null;
});
form.addEventListener("click", (event) => {
  const card = pressedCard ?? cardAt(event.target);
  pressedCard = null;
  if (!card) return;
  event.stopPropagation();
  pick(card);
});
onTap("#pad [data-cost]", (key) => {
  field("cost").value = String(key.dataset.cost);
  showCost();
  view() === "keys" ? redraft() : show();
});
onTap("[data-cost]", (key) => payWith(Number(key.dataset.cost)));
onTap("[data-pad]", (button) => openPad(JSON.parse(String(button.dataset.pad))));
onTap("[data-pay]", ({ dataset, textContent }) => {
  give({ move: { type: "pay", amount: cost(), card: dataset.pay === "card" }, label: `${textContent}: ${cost()}` });
});
onTap("#pad-go", go);
onTap("#play-again:not([data-order])", () => {
  const fields = unfinished?.fields;
  unfinished = null;
  fillKeys(fields);
});
onTap("#pad [data-order]", (key) => give(taken(key)));
onTap("#pad [data-key]", (key) => {
  if (!field("kind")) return;
  if (key.hasAttribute("aria-pressed")) key.setAttribute("aria-pressed", String(key.matches("[aria-pressed=false]")));
  if (!/^(to|with):/.test(String(key.dataset.key))) expanded = false;
  press(String(key.dataset.key), !key.matches("[aria-pressed=false]"));
});
onTap("#pad [data-view]", (key) => goTo(String(key.dataset.view)));
onTap("[data-camera]", () => $("#pad-camera").click());
onTap("[data-pad-back]", stepBack);
onTap("[data-expand]", () => {
  expanded = true;
  show();
});
onTap("[data-placed]", () => {
  placed = !placed;
  show();
});

// Sliding from a crystal up to a card is the same as tapping the one and then the other.
onDrag(
  "#screen [data-cost]",
  (crystal) => {
    payWith(Number(crystal.dataset.cost));
    return isRaised(form);
  },
  {
    targets: KNOWN_CARD,
    drop(under) {
      const card = cardAt(under);
      if (card) pick(card);
    },
    cancel() {},
  },
);
onDrag("#pad [data-order]", (source) => {
  if (pressedCard && !areSuggestionsCurrent()) {
    suggestionsCaughtUp();
    return "later";
  }
  const key = pressedCard ? knownKey(pressedCard, cost()) : source;
  if (!key) return false;
  const { aimed, entry_aimed, minion, modes, places } = buttonMoveOf(key);
  const hasRow = Boolean(find(`#field-${screen().seat} [data-piece]`));
  if (modes || !(aimed || entry_aimed || minion) || (key.id === "pad-go" && !isFresh())) return false;
  const atTarget = aimed || (entry_aimed && !(places && hasRow));
  placed = false;
  give({ ...taken(key), aimed: atTarget, places: !atTarget, dragged: true });
  return Boolean(aimingWith());
});

// Enter in a text box only closes the keyboard, because the card may be half entered.
form.addEventListener("keydown", (event) => {
  const box = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Enter" || !box.matches("input:not([type=file])")) return;
  event.preventDefault();
  box.blur();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("drafted", show);
$("#suggestions").addEventListener("listed", show);
$("#pad-camera").addEventListener("change", async () => {
  const opening = openings;
  const { takePhoto } = await import("./photo.js");
  takePhoto(cost(), fillKeys, () => opening === openings && isRaised(form));
});
for (const name of ["click", "pointerup"]) document.addEventListener(name, () => isRaised(form) || step.close());
document.addEventListener("connected", () => isRaised(form) && field("kind") && caughtUp());

onScreen((previous) => {
  const { suggestions } = screen();
  const refresh = () => "volatile" in suggestionFacts() && screen().suggestions && suggestionsCaughtUp();
  if (suggestions && suggestions !== previous?.suggestions) loadSuggestions();
  else if (suggestions && isRaised(form)) refresh();
  else if (suggestions && find("#screen.my-turn")) setTimeout(refresh, MOVE_DRAWN_MS);
  if (!isRaised(form)) return;
  const target = field("target")?.value;
  if (!suggestions || (target && !find(`#${target}`))) return lower();
  showCost();
  if (field("kind") && view() === "keys") redraft();
});
