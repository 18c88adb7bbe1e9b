// The card being entered: its keys, the abilities added to it, and what the server read from its text.
import { checked, choose, keywordsOf, numberOf, typed } from "./composer.js";
import { $, element, path, swap } from "./dom.js";

const form = $("#pad");
let parts = [];
let read = { asked: "", done: Promise.resolve() };

export const hasParts = () => parts.length > 0;
export const reading = () => (typed("text") ? $("#reading [data-card]") : null);
export const partsAreAimed = () => parts.some((part) => part.aimed) || reading()?.dataset.aimed !== undefined;

function showParts() {
  const rows = parts.map((part) => {
    const row = element("li", "");
    const button = Object.assign(element("button", part.words), { type: "button" });
    button.addEventListener("click", () => {
      parts = parts.filter((other) => other !== part);
      showParts();
      form.dispatchEvent(new Event("change"));
    });
    row.append(button);
    return row;
  });
  $("#added").replaceChildren(...rows);
}

export function addPart(part) {
  parts.push(part);
  showParts();
}

export function clearDraft() {
  form.reset();
  parts = [];
  showParts();
  readText();
}

/** `lines` are the card's abilities as the server words them: [ability, words, left to the players, value]. */
export function loadCard(card, lines) {
  form.elements.name.value = card.name ?? "";
  for (const field of ["attack", "health", "spell_power"]) choose(field, card[field] ?? 0);
  for (const keyword of card.keywords ?? []) choose("keywords", keyword);
  for (const [ability, words, , value] of lines) {
    addPart({ slot: ability === "fuse" && !value.do ? "fuse_bonus" : ability, words, value });
  }
}

/** Resolves to whether the text now typed has been read. */
export function readText(kind) {
  const text = typed("text");
  if (read.asked !== `${kind} ${text}`) {
    const mine = (read = { asked: `${kind} ${text}` });
    mine.done = (async () => {
      const request = { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams({ kind, text }) };
      const html = text ? await fetch(`${path}/reading`, request).then((reply) => reply.text()) : "";
      if (mine === read) await swap($("#reading"), html, "innerHTML");
      return true;
    })().catch(() => {
      mine.asked = "";
      return false;
    });
  }
  return read.done;
}

function addTo(card, { slot, value }) {
  const { attack, health, keywords = [], to } = value;
  const append = (holder, list, item) => (holder[list] = [...(holder[list] ?? []), item]);
  if (slot === "note") card.note = [card.note, value].filter(Boolean).join(" ");
  else if (slot === "auras") append(card, "auras", { to, attack, health, keywords });
  else if (slot === "fuse") append((card.fuse ??= {}), "effects", value);
  else if (slot !== "fuse_bonus") append(card, slot, value);
  else {
    card.fuse ??= {};
    card.fuse.attack = (card.fuse.attack ?? 0) + (attack ?? 0);
    card.fuse.keywords = [...new Set([...(card.fuse.keywords ?? []), ...keywords])];
  }
}

export const minionIsComplete = () => checked("attack").length > 0 && checked("health").length > 0;

/** `last` is a spell's effect that is still on the keys. */
export function buildCard(kind, cost, last) {
  const card = { ...JSON.parse(reading()?.dataset.card ?? "{}"), name: typed("name") || undefined, kind, cost };
  const fitting = parts.filter((part) => (part.slot === "effects") === (kind === "spell"));
  for (const part of last ? [...fitting, { ...last, slot: "effects" }] : fitting) addTo(card, part);
  if (kind === "spell") return card;
  const keywords = [...new Set([...keywordsOf("keywords"), ...(card.keywords ?? [])])];
  const spell_power = numberOf("spell_power") || card.spell_power;
  return { ...card, attack: numberOf("attack"), health: numberOf("health"), keywords, spell_power };
}
