// @ts-check
// Picking a target, or a minion's place in its row. The outcomes and the reasons all come from the server.
import { $, $$, app, element, find, onTap, overStrip, path, place } from "./dom.js";
import { layer } from "./layers.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";

/**
 * @typedef {{type: string} & Record<string, any>} Move
 * @typedef {{move: Move, label: string, price?: number, minion?: boolean, aimed?: boolean, places?: boolean,
 *   dragged?: boolean, key?: string, entry_aimed?: boolean,
 *   modes?: Order[], random?: Order[], extra?: Record<string, unknown>}} Order a move, and what has still to be picked for it
 * @typedef {[string, string?, string?, Record<string, string>?]} Preview what becomes of the target and of the attacking
 *   side, a remark, and for All what becomes of each attacker
 * @typedef {number | Preview} Verdict a number is a refusal's index
 * @typedef {{sources: Record<string, number | Record<string, Verdict>>, notices: string[], answer?: Move}} Offers
 * @typedef {{source: string, move: Move, order?: Order, done?: () => void, verdicts?: Record<string, Verdict>,
 *   notices?: string[]}} Aim
 */

const bar = $("#aim-bar");
const aiming = layer(stopAiming);
/** @type {Aim | null} */
let aim = null;

/** @returns {Offers} */
const offered = () => JSON.parse(screen().aims ?? "null") ?? { sources: {}, notices: [] };
const ownMinions = () => $$(`#field-${screen().seat} [data-piece]`);
/** A row is counted from its own player's left, so the far one runs from right to left. */
const ownRowIsFar = () => Boolean(find(`#side-${screen().seat}.far`));
export const aimingWith = () => aim?.source;

/** @param {string} id */
export const canAttack = (id) => typeof offered().sources[id] === "object";

/** Whether a tap on one's own ready minion picks it as the attacker, and not as the target. */
export const picksAttackers = () => !aim || !(aim.order || aim.source === "prompt");

/**
 * @param {string} source
 * @returns {Move}
 */
function moveOf(source) {
  if (source === "prompt") return offered().answer ?? { type: "resolve" };
  if (source === "all") return { type: "attack_all" };
  return source === "hero" ? { type: "hero_attack" } : { type: "attack", attacker: source };
}

/**
 * @param {HTMLElement} piece
 * @param {Preview} verdict
 */
function showPreview(piece, [change, own, remark]) {
  const preview = element("span", "", change.length > 6 ? "preview wordy" : "preview");
  preview.id = `preview-${piece.id}`;
  piece.setAttribute("aria-describedby", preview.id);
  preview.append(element("b", change));
  for (const words of [own && (aim?.source === "all" ? own : `${bar.dataset.yours} ${own}`), remark])
    if (words) preview.append(element("small", words));
  piece.append(preview);
  piece.classList.toggle("long-outcome", Boolean(own && remark));
}

function paint() {
  for (const preview of $$(".preview")) {
    preview.parentElement?.removeAttribute("aria-describedby");
    preview.remove();
  }
  for (const piece of $$(".picked, .legal, .illegal")) piece.classList.remove("picked", "legal", "illegal");
  $("#aim-crowds").replaceChildren();
  bar.hidden = !aim || (aim.source === "prompt" && "mustAim" in screen());
  app.classList.toggle("aiming", !bar.hidden);
  if (bar.hidden) aiming.close();
  if (!aim) return;
  const { attacker } = aim.move;
  const pickedBy = { hero: "#hero-attack", all: "#attack-all, #screen .minion.joins" }[aim.source];
  if (pickedBy || attacker) for (const piece of $$(pickedBy ?? `#${attacker}`)) piece.classList.add("picked");
  const hurt = Boolean(attacker && find(`#${attacker} .token`));
  $("#aim-details").hidden = !attacker || hurt;
  $("#aim-heal").hidden = !hurt;
  $("#aim-all").hidden = !attacker || !find("#attack-all");
  $("#aim-target").hidden = aim.source === "place";
  $("#aim-place").hidden = $("#aim-last").hidden = aim.source !== "place";
  $("#aim-random").hidden = !aim.order?.random;
  for (const [id, verdict] of Object.entries(aim.verdicts ?? {})) {
    const piece = find(`#${id}`);
    piece?.classList.add(Array.isArray(verdict) ? "legal" : "illegal");
    if (piece && Array.isArray(verdict)) showPreview(piece, verdict);
  }
  if (bar.hidden) return;
  aiming.open();
  overStrip(bar);
}

export function stopAiming() {
  aim = "mustAim" in screen() ? { source: "prompt", move: moveOf("prompt") } : null;
  if (aim) adopt(aim, offered());
  paint();
}

/**
 * Takes the server's verdicts, and returns the refusal if it is one for every target.
 * @param {Aim} taken
 * @param {Offers} offers
 */
function adopt(taken, { sources, notices }) {
  const verdicts = sources[taken.source];
  if (typeof verdicts === "number") return taken.move.force ? undefined : notices[verdicts];
  Object.assign(taken, { verdicts, notices });
}

/**
 * @param {Aim} refused
 * @param {string} html
 */
function refuseAll(refused, html) {
  stopAiming();
  /** @param {Move} move */
  const again = (move) => () => begin({ ...refused, move });
  showNotice(html, { retry: again(refused.move), force: again({ ...refused.move, force: true }) });
}

/** @param {Aim} asked */
async function askAbout(asked) {
  const headers = { "Content-Type": "application/json", "HX-Request": "true" };
  const offers = await fetch(`${path}/aims`, { method: "POST", headers, body: JSON.stringify(asked.move) })
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
  if (aim !== asked || !offers) return;
  const refusal = adopt(asked, offers);
  refusal ? refuseAll(asked, refusal) : paint();
}

/**
 * A target can be tapped before any verdict has come.
 * @param {Aim} wanted
 */
function begin(wanted) {
  aim = wanted;
  if (aim.source === "place")
    aim.verdicts = Object.fromEntries(ownMinions().map(({ id }) => [id, [String(bar.dataset.left)]]));
  else if (aim.order) askAbout(aim);
  const refusal = !aim.order && !aim.move.force && adopt(aim, offered());
  refusal ? refuseAll(wanted, refusal) : paint();
}

/**
 * @param {string} source a minion's id, "hero", "all" or "prompt"
 * @param {Move} move
 */
export const startAiming = (source, move = moveOf(source)) => begin({ source, move });

/**
 * Asks for the place and the target that the order needs, and sends its move.
 * @param {Order} order
 * @param {() => void} [done]
 */
export function carryOut(order, done) {
  const { move, label, extra } = order;
  if (order.places && (ownMinions().length || order.dragged)) return begin({ source: "place", move, order, done });
  if (order.aimed) return begin({ source: "card", move, order, done });
  stopAiming();
  send(move, { extra, done, outcome: { strip: label } });
}

/** @param {Order} order */
export function keyFor(order) {
  const key = Object.assign(element("button", order.label), { type: "button" });
  key.dataset.order = JSON.stringify(order);
  return key;
}

/** @param {number} at */
function placeAt(at) {
  if (aim?.order) carryOut({ ...aim.order, places: false, move: { ...aim.move, at } }, aim.done);
}

/**
 * What becomes of each attacker if this piece is the target, by their ids.
 * @param {HTMLElement} piece
 * @returns {Record<string, string>}
 */
export function attackersAfter(piece) {
  const verdict = aim?.verdicts?.[piece.id];
  const [, own, , each] = Array.isArray(verdict) ? verdict : [];
  return each ?? (own && aim?.move.attacker ? { [aim.move.attacker]: own } : {});
}

/**
 * Ends a drag over an element. Anywhere but on a target, or in the row for a card that needs a place, it cancels.
 * @param {Element | null} under
 * @param {{x: number}} at
 */
export function dropOn(under, { x }) {
  const piece = /** @type {HTMLElement | null | undefined} */ (under?.closest("[data-piece]"));
  if (aim?.source === "place") {
    if (!under?.closest(`#field-${screen().seat}`)) return stopAiming();
    return placeAt(ownMinions().filter((minion) => place(minion).x < x !== ownRowIsFar()).length);
  }
  if (piece && (aim?.order || aim?.verdicts?.[piece.id] !== undefined)) aimAt(piece);
  else stopAiming();
}

/** @param {HTMLElement} piece */
export function aimAt(piece) {
  if (!aim) return;
  const { source, move, order, done, verdicts, notices = [] } = aim;
  const verdict = verdicts?.[piece.id];
  if (source === "place") return verdict && placeAt(ownMinions().indexOf(piece) + Number(ownRowIsFar()));
  const outcome = { [piece.id]: (Array.isArray(verdict) && verdict[0]) || "…", ...attackersAfter(piece) };
  /** @param {object} [changes] */
  const fire = (changes) => {
    const field = order && move.type === "resolve" ? "lay_on" : "target";
    send({ ...move, [field]: piece.id, ...changes }, { extra: order?.extra, done, from: piece, outcome });
    stopAiming();
  };
  if (typeof verdict === "number") showNotice(notices[verdict], { force: () => fire({ force: true }), retry: fire });
  else fire();
}

/**
 * Shows why this can't be started now, if the server has said so.
 * @param {string} source
 * @param {Parameters<typeof showNotice>[1]} [ways]
 */
export function refusalFor(source, ways) {
  const { sources, notices } = offered();
  const verdict = sources[source];
  if (typeof verdict === "number") showNotice(notices[verdict], ways);
  return typeof verdict === "number";
}

onScreen((previous) => {
  if (!aim || previous?.turn !== screen().turn || aim.source === "prompt" || "mustAim" in screen()) return stopAiming();
  const promptIsOver = (aim.move.for_card || aim.move.type === "resolve") && !find(".prompt");
  if (!find("#strip") || promptIsOver || (aim.move.attacker && !find(`#${aim.move.attacker}`))) return stopAiming();
  if (aim.order) return begin(aim);
  if (!aim.move.force && (adopt(aim, offered()) || !aim.verdicts)) return stopAiming();
  paint();
});

onTap("#aim-cancel", stopAiming);
onTap("#aim-all", () => startAiming("all"));
onTap("#aim-last", () => placeAt(ownRowIsFar() ? 0 : ownMinions().length));
onTap("#aim-random", () => {
  $("#aim-crowds").replaceChildren(...(aim?.order?.random ?? []).map(keyFor));
  $("#aim-random").hidden = true;
});
addEventListener("resize", paint);
