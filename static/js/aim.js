// @ts-check
// This script lets a player pick a target, or a minion's place in its row. All outcomes and reasons come from the
// server.
import { $, $$, app, element, find, onTap, overStrip, path, place } from "./dom.js";
import { layer } from "./layers.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";

/**
 * @typedef {{type: string} & Record<string, any>} Move
 * @typedef {{move: Move, label: string, price?: number, minion?: boolean, aimed?: boolean, places?: boolean,
 *   dragged?: boolean, key?: string, entry_aimed?: boolean,
 *   modes?: ButtonMove[], random?: ButtonMove[], extra?: Record<string, unknown>}} ButtonMove
 *   This is a move with what the player must still pick for it.
 * @typedef {[string, string?, string?, Record<string, string>?]} Preview
 *   A preview holds the target's outcome, the attacking side's, a remark and, for All, each attacker's outcome.
 * @typedef {number | Preview} TargetResult A number is the index of a refusal notice.
 * @typedef {{sources: Record<string, number | Record<string, TargetResult>>, notices: string[], answer?: Move}} Offers
 * @typedef {{source: string, move: Move, buttonMove?: ButtonMove, done?: () => void, results?: Record<string, TargetResult>,
 *   notices?: string[]}} Aim
 */

const bar = $("#aim-bar");
const aiming = layer(stopAiming);
/** @type {Aim | null} */
let aim = null;

/** @returns {Offers} */
const offered = () => JSON.parse(screen().aims ?? "null") ?? { sources: {}, notices: [] };
const ownMinions = () => $$(`#field-${screen().seat} [data-piece]`);
/** Places count from their own player's left, so the opponent's row runs from right to left. */
const ownRowIsFar = () => Boolean(find(`#side-${screen().seat}.far`));
export const aimingWith = () => aim?.source;

/** @param {string} id */
export const canAttack = (id) => typeof offered().sources[id] === "object";

/** Tells whether a tap on the player's own ready minion picks it as the attacker, and not as the target. */
export const picksAttackers = () => !aim || !(aim.buttonMove || aim.source === "prompt");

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
 * @param {Preview} result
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
  const damaged = Boolean(attacker && find(`#${attacker} .token`));
  $("#aim-details").hidden = !attacker || damaged;
  $("#aim-heal").hidden = !damaged;
  $("#aim-all").hidden = !attacker || !find("#attack-all");
  $("#aim-target").hidden = aim.source === "place";
  $("#aim-place").hidden = $("#aim-last").hidden = aim.source !== "place";
  $("#aim-random").hidden = !aim.buttonMove?.random;
  for (const [id, result] of Object.entries(aim.results ?? {})) {
    const piece = find(`#${id}`);
    piece?.classList.add(Array.isArray(result) ? "legal" : "illegal");
    if (piece && Array.isArray(result)) showPreview(piece, result);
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
 * Stores the server's results on the aim. Returns the refusal if one holds for every target.
 * @param {Aim} taken
 * @param {Offers} offers
 */
function adopt(taken, { sources, notices }) {
  const results = sources[taken.source];
  if (typeof results === "number") return taken.move.force ? undefined : notices[results];
  Object.assign(taken, { results, notices });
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
 * Starts aiming. A target can be tapped before the server's previews have arrived.
 * @param {Aim} wanted
 */
function begin(wanted) {
  aim = wanted;
  if (aim.source === "place")
    aim.results = Object.fromEntries(ownMinions().map(({ id }) => [id, [String(bar.dataset.left)]]));
  else if (aim.buttonMove) askAbout(aim);
  const refusal = !aim.buttonMove && !aim.move.force && adopt(aim, offered());
  refusal ? refuseAll(wanted, refusal) : paint();
}

/**
 * @param {string} source a minion's id, "hero", "all" or "prompt"
 * @param {Move} move
 */
export const startAiming = (source, move = moveOf(source)) => begin({ source, move });

/**
 * Asks the player for any place or target that the move still needs, and then sends it.
 * @param {ButtonMove} buttonMove
 * @param {() => void} [done]
 */
export function carryOut(buttonMove, done) {
  const { move, label, extra } = buttonMove;
  if (buttonMove.places && (ownMinions().length || buttonMove.dragged))
    return begin({ source: "place", move, buttonMove, done });
  if (buttonMove.aimed) return begin({ source: "card", move, buttonMove, done });
  stopAiming();
  send(move, { extra, done, outcome: { strip: label } });
}

/** @param {ButtonMove} buttonMove */
export function keyFor(buttonMove) {
  const key = Object.assign(element("button", buttonMove.label), { type: "button" });
  key.dataset.order = JSON.stringify(buttonMove);
  return key;
}

/** @param {number} at */
function placeAt(at) {
  if (aim?.buttonMove) carryOut({ ...aim.buttonMove, places: false, move: { ...aim.move, at } }, aim.done);
}

/**
 * Returns what would become of each attacker, by id, if this piece were the target.
 * @param {HTMLElement} piece
 * @returns {Record<string, string>}
 */
export function attackersAfter(piece) {
  const result = aim?.results?.[piece.id];
  const [, own, , each] = Array.isArray(result) ? result : [];
  return each ?? (own && aim?.move.attacker ? { [aim.move.attacker]: own } : {});
}

/**
 * Ends a drag. It is cancelled unless it ends on a target, or in the row for a card that needs a place.
 * @param {Element | null} under
 * @param {{x: number}} at
 */
export function dropOn(under, { x }) {
  const piece = /** @type {HTMLElement | null | undefined} */ (under?.closest("[data-piece]"));
  if (aim?.source === "place") {
    if (!under?.closest(`#field-${screen().seat}`)) return stopAiming();
    return placeAt(ownMinions().filter((minion) => place(minion).x < x !== ownRowIsFar()).length);
  }
  if (piece && (aim?.buttonMove || aim?.results?.[piece.id] !== undefined)) aimAt(piece);
  else stopAiming();
}

/** @param {HTMLElement} piece */
export function aimAt(piece) {
  if (!aim) return;
  const { source, move, buttonMove, done, results, notices = [] } = aim;
  const result = results?.[piece.id];
  if (source === "place") return result && placeAt(ownMinions().indexOf(piece) + Number(ownRowIsFar()));
  const outcome = { [piece.id]: (Array.isArray(result) && result[0]) || "…", ...attackersAfter(piece) };
  /** @param {object} [changes] */
  const fire = (changes) => {
    const field = buttonMove && move.type === "resolve" ? "lay_on" : "target";
    send({ ...move, [field]: piece.id, ...changes }, { extra: buttonMove?.extra, done, from: piece, outcome });
    stopAiming();
  };
  if (typeof result === "number") showNotice(notices[result], { force: () => fire({ force: true }), retry: fire });
  else fire();
}

/**
 * Shows the server's reason why this source can't act, and returns whether there is one.
 * @param {string} source
 * @param {Parameters<typeof showNotice>[1]} [ways]
 */
export function refusalFor(source, ways) {
  const { sources, notices } = offered();
  const result = sources[source];
  if (typeof result === "number") showNotice(notices[result], ways);
  return typeof result === "number";
}

onScreen((previous) => {
  if (!aim || previous?.turn !== screen().turn || aim.source === "prompt" || "mustAim" in screen()) return stopAiming();
  const promptIsOver = (aim.move.for_card || aim.move.type === "resolve") && !find(".prompt");
  if (!find("#strip") || promptIsOver || (aim.move.attacker && !find(`#${aim.move.attacker}`))) return stopAiming();
  if (aim.buttonMove) return begin(aim);
  if (!aim.move.force && (adopt(aim, offered()) || !aim.results)) return stopAiming();
  paint();
});

onTap("#aim-cancel", stopAiming);
onTap("#aim-all", () => startAiming("all"));
onTap("#aim-last", () => placeAt(ownRowIsFar() ? 0 : ownMinions().length));
onTap("#aim-random", () => {
  $("#aim-crowds").replaceChildren(...(aim?.buttonMove?.random ?? []).map(keyFor));
  $("#aim-random").hidden = true;
});
addEventListener("resize", paint);
