// @ts-check
// The guide shows the step's sentence and points at the next thing to touch. Both depend only on what the page shows.
import { aimingWith, stopAiming } from "../aim.js";
import { $, app, element, find } from "../dom.js";
import { screen } from "../screen.js";
import { send } from "../send.js";
import { onSheetLoaded } from "../sheets.js";

/** @typedef {{mark: string, when?: string, say?: string, ends_step?: boolean}} Cue */

const guide = $("#guide");
const pointer = $("#pointer");
const ROOM_FOR_THE_HAND = 30;
const ROOM_ABOVE = 60;
let said = "";
let frame = 0;
let endsStep = false;
let brought = "";
let usesKeys = false;

/** @returns {Cue[]} */
const cues = () => JSON.parse(screen().cues ?? "[]");

/** Returns the step's cue, or one that closes whatever covers it. @returns {Cue | undefined} */
function cueNow() {
  const cue = cues()
    .reverse()
    .find(({ when }) => find(String(when)));
  if (!cue) return;
  const [sheet, marked] = [find(".sheet:not([hidden])"), find(cue.mark)];
  if (sheet) return sheet.contains(marked) ? cue : { mark: `#${sheet.id} [data-close]`, say: guide.dataset.closeThis };
  const isAimedWell = cue.when !== "#screen";
  return !aimingWith() || isAimedWell ? cue : { mark: "#aim-cancel", say: guide.dataset.cancelThis };
}

/** Returns an element's box, unless it has scrolled out of view. @param {Element | null} marked */
function boxInView(marked) {
  const box = marked?.getBoundingClientRect();
  const view = marked?.closest(".sheet-scroller, #scroller")?.getBoundingClientRect();
  if (!box || !view) return box;
  const middle = box.top + box.height / 2;
  const keys = marked?.closest("#scroller") && !marked.closest(".controls") ? find("#screen .controls") : null;
  return middle > view.top && middle < (keys?.getBoundingClientRect().top ?? view.bottom) ? box : undefined;
}

/** Scrolls to the cue and focuses it, since large text makes the board scroll and a keyboard would need some twenty
 * Tabs. @param {Cue} cue */
function bringNear({ mark }) {
  const [marked, which] = [find(mark), `${screen().step} ${mark}`];
  if (!marked || which === brought) return;
  brought = which;
  if (marked.closest("#scroller") && !boxInView(marked))
    $("#scroller").scrollBy(
      0,
      marked.getBoundingClientRect().top - $("#scroller").getBoundingClientRect().top - ROOM_ABOVE,
    );
  if (usesKeys && !find("input:focus")) marked.focus({ preventScroll: true });
}

/**
 * Clips the pointer's frame, so that it doesn't cross a notice that overlaps its element.
 * @type {(mark: string, box: DOMRect) => string}
 */
function clipAtNotice(mark, box) {
  const notice = find("#notice:not([hidden])");
  if (!notice || notice.contains(find(mark))) return "none";
  const { top, bottom } = notice.getBoundingClientRect();
  if (bottom <= box.top || top >= box.bottom) return "none";
  const free = `${-ROOM_FOR_THE_HAND}px`;
  return top + bottom < box.top + box.bottom
    ? `inset(${bottom - box.top}px ${free} ${free})`
    : `inset(${free} ${free} ${box.bottom - top}px)`;
}

function draw() {
  frame = 0;
  // A notice covers the Cancel key, so the wrong pick is cancelled for the learner.
  if (cueNow()?.mark === "#aim-cancel" && !$("#notice").hidden) stopAiming();
  const aiming = aimingWith() ?? "";
  if (app.dataset.aiming !== aiming) app.dataset.aiming = aiming;
  const cue = cueNow();
  const words = cue?.say || String(screen().say);
  guide.hidden = !words;
  // The server has escaped these words. Setting them again would make a screen reader repeat them.
  if (words !== said) $("#sentence").innerHTML = said = words;
  $("#progress").setAttribute("value", String(screen().step));
  if (cue) bringNear(cue);
  const box = cue && boxInView(find(cue.mark));
  pointer.hidden = !box?.width;
  if (!cue || !box) return;
  pointer.dataset.on = cue.mark;
  pointer.classList.toggle("at-the-foot", box.bottom + ROOM_FOR_THE_HAND > innerHeight);
  pointer.style.cssText = `left: ${box.left}px; top: ${box.top}px; width: ${box.width}px; height: ${box.height}px`;
  pointer.style.clipPath = clipAtNotice(cue.mark, box);
}

function drawSoon() {
  if (!frame) frame = requestAnimationFrame(draw);
}

new MutationObserver(drawSoon).observe(app, { subtree: true, childList: true, attributes: true });
new ResizeObserver(drawSoon).observe(app);
document.addEventListener("scroll", drawSoon, true);
addEventListener("pointerdown", () => (usesKeys = false), true);
addEventListener(
  "keydown",
  (event) => {
    usesKeys = true;
    // The focus follows the pointer, so a held key would rush through the game.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  },
  true,
);

// Reading a rule or an answer isn't a move, so the tap that opens it tells the host to end the step. The tap is noted
// in the capture phase, because it also hides a notice or replaces a sheet.
addEventListener(
  "click",
  ({ target }) => {
    const cue = cueNow();
    endsStep = Boolean(cue?.ends_step && /** @type {Element} */ (target).closest(cue.mark));
  },
  true,
);
document.addEventListener("click", () => endsStep && send({ type: "dismiss" }));

onSheetLoaded(() => {
  const { question } = screen();
  if (!question || find("#offered")) return;
  const link = Object.assign(element("a", question, "button primary"), { id: "offered" });
  link.setAttribute("href", `/rules?${new URLSearchParams({ q: question })}`);
  link.dataset.sheet = "";
  find("#asking")?.after(link);
});
