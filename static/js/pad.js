// @ts-check
// The pad: pay for a card, repair a minion, or apply an effect by hand.
import { carryOut, keyFor, refusalFor, stopAiming } from "./aim.js";
import { $, $$, $$inputs, $input, find, load, onTap, path } from "./dom.js";
import { caughtUp, compose, countOn, dropPart, field, form, keepPart, redraft, showKeys, startOver } from "./draft.js";
import { layer } from "./layers.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { inTime } from "./send.js";
import { isRaised, lower, raise } from "./sheets.js";

/** @typedef {import("./aim.js").Order} Order */

const MOVE_DRAWN_MS = 200;

const again = $("#play-again");
const step = layer(stepBack);
let openings = 0;
let shelfIsOld = false;

const cost = () => Number(field("cost").value);

/** @param {string} aside the search, a card's modes, or "" for the keys */
function showAside(aside) {
  form.dataset.aside = aside;
  if (aside) step.open();
  showKeys();
}

function stepBack() {
  step.close();
  if (form.dataset.aside) showAside("");
  else if (isRaised(form)) compose("");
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
  showAside("");
  step.close();
  $(".pad-body").scrollTop = 0;
  if (await startOver(query)) return;
  if (opening !== openings) return;
  lower();
  showNotice($("#unloaded").innerHTML);
}

async function loadShelf() {
  shelfIsOld = false;
  await load($("#shelf"), `${path}/shelf`, () => (shelfIsOld = true));
  showKeys();
}

/** @param {Record<string, string>} wanted */
function openPad(wanted) {
  loadShelf(); // the library may have been edited since
  field("mode").value = wanted.mode;
  field("cost").value = wanted.cost ?? "";
  $input("#card-search").value = "";
  $("#matches").replaceChildren();
  for (const key of $$inputs('[name="placed"]', form)) key.checked = false;
  stopAiming();
  showCost();
  fillKeys(wanted.mode === "play" ? undefined : wanted);
  raise(form);
  for (const rail of $$(".shelf", form)) rail.scrollLeft = 0;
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

/** @param {Order[]} modes */
function offerModes(modes) {
  $("#modes").replaceChildren(...modes.map(keyFor));
  showAside("modes");
}

/** @param {Order} order */
function give(order) {
  if (order.modes) return offerModes(order.modes);
  const { move } = order;
  if (field("mode").value === "play") {
    if (field("forced").value || find('[name="force"]:checked', form)) move.force = true;
    // A card taken from under another crystal is played for the one tapped.
    if (move.type === "play" && order.price !== cost()) move.cost = cost();
    if (order.minion && find('[name="placed"]:checked', form)) order.places = true;
  }
  lower();
  carryOut(order, () => (again.hidden ||= again.dataset.label === order.label));
}

async function go() {
  const opening = openings;
  const fresh = await inTime(caughtUp(), $("#pad-go"));
  if (opening !== openings || !isRaised(form)) return;
  if (!fresh) return showNotice($("#unsent").innerHTML);
  if (field("adding").value) return keepPart() && stepBack();
  const { order } = $("#pad-go").dataset;
  if (!order) return;
  const given = JSON.parse(order);
  if (given.move.type === "play") {
    // Until it is stored, a card that took several taps to enter stays one tap away.
    Object.assign(again.dataset, { order, label: given.label });
    Object.assign(again, { hidden: false, textContent: `${again.dataset.prefix} ${given.label}` });
  }
  give(given);
}

onTap("#pad [data-cost]", (key) => {
  field("cost").value = String(key.dataset.cost);
  showCost();
  redraft();
});
onTap("[data-cost]", (key) => payWith(Number(key.dataset.cost)));
onTap("[data-pad]", (button) => openPad(JSON.parse(String(button.dataset.pad))));
onTap("[data-pay]", ({ dataset, textContent }) => {
  give({ move: { type: "pay", amount: cost(), card: dataset.pay === "card" }, label: `${textContent}: ${cost()}` });
});
onTap("#pad [data-order]:not(#pad-go)", (button) => give(JSON.parse(String(button.dataset.order))));
onTap("[data-search]", () => {
  showAside("search");
  $("#card-search").focus();
});
onTap("[data-add]", (button) => {
  step.open();
  compose(String(button.dataset.add));
});
onTap("#another-effect", async () => {
  if (!((await caughtUp()) && keepPart())) return;
  $input('[name="tab"][value="other"]', form).checked = true;
  compose("");
});
onTap("[data-drop]", (button) => dropPart(button.dataset.drop));
onTap("[data-pad-back]", stepBack);
onTap("[data-from]", (key) => countOn(/** @type {HTMLInputElement} */ (key)));
onTap('[name="more"]:checked', () => {
  showKeys();
  $("#naming").scrollIntoView({ block: "center" });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!form.dataset.aside) go();
});
$("#pad-camera").addEventListener("change", async () => {
  const opening = openings;
  const { takePhoto } = await import("./photo.js");
  takePhoto(cost(), fillKeys, () => opening === openings && isRaised(form));
});
document.addEventListener("click", () => isRaised(form) || step.close());
document.addEventListener("connected", () => isRaised(form) && field("adding") && caughtUp());

onScreen((previous) => {
  const { shelf, turn, seq } = screen();
  if (seq !== previous?.seq && find("#shelf [data-volatile]")) shelfIsOld = true;
  if (shelf && (shelf !== previous?.shelf || (shelfIsOld && isRaised(form)))) loadShelf();
  else if (shelf && find("#screen.my-turn")) setTimeout(() => shelfIsOld && loadShelf(), MOVE_DRAWN_MS);
  if (previous?.turn !== turn) again.hidden = true;
  if (!isRaised(form)) return;
  const target = field("target")?.value;
  if (!shelf || (target && !find(`#${target}`))) return lower();
  showCost();
  if (field("adding")) redraft();
});
