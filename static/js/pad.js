// The pad: pay for a card, repair a minion, or apply an effect by hand.
import { refusalFor, startAiming, stopAiming } from "./aim.js";
import * as keys from "./composer.js";
import { applyConditions } from "./conditions.js";
import { $, $$, onTap, path, swap } from "./dom.js";
import * as draft from "./draft.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";
import { isRaised, lower, raise } from "./sheets.js";

const form = $("#pad");
// `mode` is play, repair or effect. `adding` names the ability that the keys are composing, if any.
let pad = { mode: "play" };
let shelfLoads = 0;
let lastKind = "";

const isSpell = () => pad.mode === "play" && keys.valueOf("tab") !== "minion";
const cardKind = () => (isSpell() ? "spell" : "minion");
const inDetail = () => (isSpell() ? keys.valueOf("tab") === "other" || keys.valueOf("spell_more") : keys.valueOf("more"));
const bonusOnly = () => pad.adding === "fuse_bonus" || pad.adding === "auras";

function effectKind() {
  if (bonusOnly()) return "buff";
  const tab = keys.valueOf("tab");
  return isSpell() && tab !== "other" ? tab : keys.valueOf("do");
}

const isComposing = () => Boolean(pad.adding) || isSpell() || pad.mode === "effect";
const currentEffect = () => (isComposing() ? keys.composed(effectKind()) : null);

function isComplete() {
  if (!isComposing()) return draft.minionIsComplete();
  return Boolean(currentEffect()) || (isSpell() && (draft.hasParts() || Boolean(keys.typed("text") || keys.typed("name"))));
}

function refresh() {
  const yes = (flag) => (flag ? "yes" : "");
  const kind = isComposing() ? effectKind() : "";
  const summoning = kind === "summon";
  const facts = {
    ...pad,
    kind,
    tab: pad.mode === "effect" ? "" : keys.valueOf("tab"),
    more: keys.valueOf("more"),
    shelf: summoning ? "summon" : pad.mode === "play" && !pad.adding && !inDetail() ? String(pad.cost) : "",
    composing: yes(isComposing()),
    choosing: yes(!bonusOnly() && (!isSpell() || keys.valueOf("tab") === "other") && !pad.do),
    naming: yes(!pad.adding && pad.mode !== "effect" && (isSpell() ? keys.valueOf("spell_more") : keys.valueOf("more") || pad.mode === "repair")),
    fixed: yes(pad.to),
    aside: yes(pad.adding || pad.searching),
    library: yes(pad.library),
  };
  applyConditions(form, facts);
  if (!pad.to) keys.keepTargetVisible({ reset: kind !== lastKind });
  lastKind = kind;
  applyConditions($("#pad-go"), { ...facts, aimed: yes(isSpell() && (currentEffect()?.aimed || draft.partsAreAimed())) });
  keys.resetIdlePlusKeys();
  showSummary();
}

function showSummary() {
  const stats = `${keys.valueOf("attack") || "?"}/${keys.valueOf("health") || "?"}`;
  form.elements.summary.value = isComposing() ? "" : [stats, ...keys.labelsOf("keywords")].join(" · ");
  form.elements.shown_cost.value = pad.cost ?? "";
  $("#pad-go").disabled = !isComplete();
  for (const key of $$("[data-cost]", form)) {
    const cost = Number(key.dataset.cost);
    const paying = cost ? cost <= pad.cost : pad.cost === 0;
    key.className = `${$(`#crystal-${cost}`)?.className ?? ""}${paying ? " paying" : ""}`;
  }
}

function openPad(wanted) {
  // A card that was refused is still there when the pad opens again.
  if (!(wanted.mode === "play" && pad.mode === "play" && pad.unsent)) draft.clearDraft();
  pad = wanted;
  if (pad.do) keys.choose("do", pad.do);
  if (pad.to) keys.choose("to", pad.to);
  if (pad.card) draft.loadCard(pad.card, pad.lines);
  stopAiming();
  refresh();
  raise(form);
  $(".pad-body").scrollTop = 0;
  for (const rail of $$(".shelf, .rail", form)) rail.scrollLeft = 0;
}

function submit(move, { aimed = false, extra = {} } = {}) {
  const sent = Object.assign(pad, { unsent: true });
  const options = { extra, done: () => (sent.unsent = false) };
  if (pad.force) move.force = true;
  lower();
  if (aimed) startAiming("card", move, options);
  else send(move, options);
}

function play(card, aimed, text = "") {
  submit({ type: "play", card, cost: card.cost === pad.cost ? undefined : pad.cost }, { aimed, extra: { text } });
}

function finishEffect(effect) {
  if (pad.mode === "effect") {
    const move = { type: "effect", effect: effect.value, target: pad.target };
    if (!effect.aimed || pad.target) return submit(move);
    lower();
    return startAiming("effect", move);
  }
  const title = pad.adding ? `${form.elements.adding_title.value}: ` : "";
  draft.addPart({ ...effect, slot: pad.adding ?? "effects", words: title + effect.words });
  pad.adding = undefined;
  keys.clearEffect();
  refresh();
}

async function go() {
  if (!isComplete()) return;
  const effect = currentEffect();
  if (pad.adding || pad.mode === "effect") return finishEffect(effect);
  const text = keys.typed("text");
  if (text && !(await draft.readText(cardKind()))) return showNotice($("#unsent").innerHTML);
  if (!isRaised(form)) return;
  if (pad.mode === "play") {
    return play(draft.buildCard(cardKind(), pad.cost, effect), isSpell() && (effect?.aimed || draft.partsAreAimed()), text);
  }
  const extra = { text, repair_library: Boolean(pad.library && keys.valueOf("repair_library")) };
  submit({ type: "correct", target: pad.target, set: { card: draft.buildCard("minion", pad.card.cost) } }, { extra });
}

function payWith(cost, force = false) {
  const open = (forced) => () => payWith(cost, forced);
  if (force || !refusalFor("pay", { retry: open(false), force: open(true) })) openPad({ mode: "play", cost, force });
}

async function loadShelf() {
  const mine = ++shelfLoads;
  const reply = await fetch(`${path}/shelf`).catch(() => null);
  const text = reply?.ok && (await reply.text().catch(() => null));
  if (mine !== shelfLoads || typeof text !== "string") return;
  await swap($("#shelf"), text, "innerMorph");
  if (isRaised(form)) refresh();
}

onTap("#pad [data-cost]", (key) => {
  pad.cost = Number(key.dataset.cost);
  refresh();
});
onTap("[data-cost]", (key) => payWith(Number(key.dataset.cost)));
onTap("[data-pad]", (button) => openPad(JSON.parse(button.dataset.pad)));
onTap("[data-pay]", (button) => submit({ type: "pay", amount: pad.cost, card: button.dataset.pay === "card" }));
onTap(".known[data-card]", (button) => {
  const card = JSON.parse(button.dataset.card);
  pad.searching = undefined;
  if (!isComposing() || effectKind() !== "summon") play(card, "aimed" in button.dataset);
  else if (card.kind === "minion") finishEffect(keys.composed("summon", card));
});
onTap("[data-search]", () => {
  pad.searching = "yes";
  refresh();
  $("#card-search").focus();
});
onTap("[data-add]", (button) => {
  pad.adding = button.dataset.add;
  keys.clearEffect();
  keys.choose("do", "damage");
  form.elements.adding_title.value = button.textContent.trim();
  lastKind = "";
  refresh();
});
onTap("#another-effect", () => {
  const effect = currentEffect();
  if (!effect) return;
  keys.choose("tab", "other");
  finishEffect(effect);
});
onTap("#pad-back", () => {
  if (!pad.searching) keys.clearEffect();
  pad[pad.searching ? "searching" : "adding"] = undefined;
  refresh();
});
onTap('[name="more"], [name="spell_more"]', (key) => {
  refresh();
  if (key.checked) $("#card-text").scrollIntoView({ block: "nearest" });
});
onTap("[data-from]", (key) => {
  keys.countOn(key);
  refresh();
});

for (const name of ["change", "input", "stepped"]) form.addEventListener(name, () => {
  refresh();
  draft.readText(cardKind()).then(() => keys.typed("text") && refresh());
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!pad.searching) go();
});

onScreen((previous) => {
  if (screen().shelf && screen().shelf !== previous?.shelf) loadShelf();
  if (previous?.turn !== screen().turn && !isRaised(form)) pad.unsent = false;
  if (!isRaised(form)) return;
  if (!screen().shelf || (pad.target && !$(`#${pad.target}`))) lower();
  else showSummary();
});
