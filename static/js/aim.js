// Picking a target. The outcomes and the reasons all come from the server.
import { $, $$, app, element, onTap, overStrip, path } from "./dom.js";
import { showNotice } from "./notice.js";
import { onScreen, screen } from "./screen.js";
import { send } from "./send.js";

const bar = $("#aim-bar");
let aim = null;

const offered = () => JSON.parse(screen().aims ?? "null") ?? { sources: {}, notices: [] };
export const aimingWith = () => aim?.source;
export const canAttack = (id) => typeof offered().sources[id] === "object";

/** A card or an effect brings its own targets: any piece, one's own attackers too. */
export const isCarried = (source) => source === "card" || source === "effect";

function moveOf(source) {
  if (source === "prompt") return { type: "resolve" };
  return source === "hero" ? { type: "hero_attack" } : { type: "attack", attacker: source };
}

function paint() {
  for (const preview of $$(".preview")) {
    preview.parentElement.removeAttribute("aria-describedby");
    preview.remove();
  }
  for (const piece of $$(".picked, .legal, .illegal")) piece.classList.remove("picked", "legal", "illegal");
  bar.hidden = !aim || aim.source === "prompt";
  app.classList.toggle("aiming", !bar.hidden);
  if (!aim) return;
  const attacker = aim.move.attacker && $(`#${aim.move.attacker}`);
  (aim.source === "hero" ? $("#hero-attack") : attacker)?.classList.add("picked");
  $("#aim-details").hidden = !attacker;
  for (const [id, verdict] of Object.entries(aim.verdicts ?? {})) {
    const piece = $(`#${id}`);
    piece?.classList.add(Array.isArray(verdict) ? "legal" : "illegal");
    if (piece && Array.isArray(verdict)) {
      const preview = element("span", "", "preview");
      preview.id = `preview-${id}`;
      piece.setAttribute("aria-describedby", preview.id);
      preview.append(element("b", verdict[0]), element("small", verdict[1]));
      piece.append(preview);
    }
  }
  if (!bar.hidden) overStrip(bar);
}

export function stopAiming() {
  aim = "mustAim" in screen() ? { source: "prompt", move: moveOf("prompt") } : null;
  if (aim) adopt(offered());
  paint();
}

/** Takes the server's verdicts. One refusal for every target ends the aim. */
function adopt({ sources, notices }) {
  const verdicts = sources[aim.source];
  if (typeof verdicts === "number") return aim.move.force ? undefined : notices[verdicts];
  Object.assign(aim, { verdicts, notices });
}

function refuseAll(html) {
  const { source, move, options } = aim;
  stopAiming();
  const again = (changed) => () => startAiming(source, changed, options);
  showNotice(html, { retry: again(move), force: again({ ...move, force: true }) });
}

async function askAboutCard() {
  const asked = aim;
  const headers = { "Content-Type": "application/json", "HX-Request": "true" };
  const reply = await fetch(`${path}/aims`, { method: "POST", headers, body: JSON.stringify(asked.move) }).catch(() => null);
  const verdicts = reply?.ok && (await reply.json());
  if (aim !== asked || !verdicts) return;
  const refusal = adopt(verdicts);
  refusal ? refuseAll(refusal) : paint();
}

/** `source` is a minion's id, "hero", "prompt", "card" or "effect". A target can be tapped before any verdict has come. */
export function startAiming(source, move = moveOf(source), options = {}) {
  aim = { source, move, options };
  const refusal = isCarried(source) || move.force ? undefined : adopt(offered());
  if (refusal) return refuseAll(refusal);
  paint();
  if (source === "card") askAboutCard();
}

export function aimAt(piece) {
  const { move, options, verdicts, notices } = aim;
  const fire = (changes) => {
    stopAiming();
    send({ ...move, target: piece.id, ...changes }, { ...options, from: piece });
  };
  const verdict = verdicts?.[piece.id];
  if (typeof verdict === "number") showNotice(notices[verdict], { force: () => fire({ force: true }), retry: fire });
  else fire();
}

/** Shows why this can't be started now, if the server has said so. */
export function refusalFor(source, ways) {
  const { sources, notices } = offered();
  if (typeof sources[source] === "number") showNotice(notices[sources[source]], ways);
  return typeof sources[source] === "number";
}

onScreen((previous) => {
  const same = aim && previous?.turn === screen().turn && aim.source !== "prompt" && !("mustAim" in screen());
  const stillThere = same && $("#strip") && (!aim.move.attacker || $(`#${aim.move.attacker}`));
  if (!stillThere) return stopAiming();
  if (aim.source === "card") askAboutCard();
  else if (!isCarried(aim.source) && !aim.move.force && (adopt(offered()) || !aim.verdicts)) return stopAiming();
  paint();
});

onTap("#aim-cancel", stopAiming);
addEventListener("resize", paint);
