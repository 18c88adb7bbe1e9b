// Reads the pad's keys as one effect, in the shape that the JSON interface takes.
import { $, $$ } from "./dom.js";

const form = $("#pad");

export const checked = (name) => $$(`[name="${name}"]:checked`, form);
export const valueOf = (name) => checked(name)[0]?.value ?? "";
export const typed = (name) => form.elements[name].value.trim();
export const numberOf = (name) => (valueOf(name) === "" ? undefined : Number(valueOf(name)));
export const labelsOf = (name) => checked(name).map((input) => input.nextElementSibling.textContent.trim());
export const keywordsOf = (name) => checked(name).map((input) => input.value);

/** Checks the key with this value. A number past the last key goes on its "+". */
export function choose(name, value) {
  const keys = $$(`[name="${name}"]`, form);
  const key = keys.find((input) => input.value === String(value)) ?? keys.find((input) => input.dataset.from);
  if (key?.dataset.from) showOnPlus(key, value);
  if (key) key.checked = true;
}

function showOnPlus(key, value) {
  key.value = value;
  key.nextElementSibling.textContent = `${value}+`;
}

/** The first tap on "+" gives the next number; each further tap adds one. */
export function countOn(key) {
  showOnPlus(key, key.nextElementSibling.textContent === "+" ? key.dataset.from : Number(key.value) + 1);
}

export function resetIdlePlusKeys() {
  for (const key of $$("[data-from]:not(:checked)", form)) {
    key.value = key.dataset.from;
    key.nextElementSibling.textContent = "+";
  }
}

/** Each kind of effect offers its own targets, the commonest first. */
export function keepTargetVisible({ reset }) {
  if (reset || !checked("to")[0] || checked("to")[0].parentElement.hidden) {
    const first = $('.choice:not([hidden]) > [name="to"]', form);
    if (first) first.checked = true;
  }
}

export function clearEffect() {
  for (const input of $$("#composer input", form)) {
    if (input.type === "radio" || input.type === "checkbox") input.checked = input.defaultChecked;
    else input.value = input.defaultValue;
  }
}

const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

function fields(kind) {
  const amount = numberOf("amount");
  if (["damage", "heal", "draw"].includes(kind)) return amount && [{ amount }, amount];
  if (kind === "crystals") {
    const change = valueOf("lose") ? -amount : amount;
    return amount && [{ amount: change, lasting: Boolean(valueOf("lasting")) }, signed(change), ...labelsOf("lasting")];
  }
  if (kind === "buff") {
    const [attack, health] = [Number(typed("buff_attack")), Number(typed("buff_health"))];
    const bonus = { attack, health, keywords: keywordsOf("buff_keywords"), this_turn: Boolean(valueOf("this_turn")) };
    const words = [`${signed(attack)}/${signed(health)}`, ...labelsOf("buff_keywords"), ...labelsOf("this_turn")];
    return (attack || health || bonus.keywords.length) && [bonus, ...words];
  }
  if (kind === "set") {
    const stats = valueOf("set_stat").split(" ").map((stat) => [stat, numberOf("set_to")]);
    return [Object.fromEntries(stats), ...labelsOf("set_stat"), `= ${numberOf("set_to")}`];
  }
  if (kind === "summon") {
    const [attack, health] = [numberOf("summon_attack"), numberOf("summon_health")];
    const name = typed("summon_name") || undefined;
    const card = { name, kind: "minion", cost: null, attack, health, keywords: keywordsOf("summon_keywords") };
    return attack !== undefined && health && summonFields(card);
  }
  return [{}];
}

function summonFields(card) {
  const count = Number(typed("count"));
  return [{ card, count }, `${count} × ${card.name ?? ""} ${card.attack}/${card.health}`];
}

/** `{value, words, aimed}`, or null while a number is missing. `known` is a card from the shelf, to be summoned. */
export function composed(kind, known) {
  if (kind === "manual") {
    const text = typed("instruction") || form.elements.instruction.dataset.blank;
    return { value: { do: kind, text }, words: text, aimed: false };
  }
  const found = known ? summonFields(known) : fields(kind);
  if (!found) return null;
  const [values, ...words] = found;
  const name = $(`[name="do"][value="${kind}"] + span`, form).textContent;
  return {
    value: { do: kind, to: valueOf("to"), ...values },
    words: `${name} ${words.join(" ")} → ${labelsOf("to")}`,
    aimed: Boolean(checked("to")[0]?.dataset.aimed),
  };
}
