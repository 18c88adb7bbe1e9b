// @ts-check
// A notice shows a refusal or an error. It lies over the strip, or above an open sheet, and stays until the next tap.
import { $, app, find, overStrip, place } from "./dom.js";
import { onScreen } from "./screen.js";

const RECONNECTED_MS = 4000;

/**
 * @typedef {{force?: false | (() => unknown), retry?: () => unknown}} Ways
 *   `force` runs on "A card allows it", and `retry` runs after a repair.
 */

const notice = $("#notice");
/** @type {Ways | null} */
let shown = null;
let expiry = 0;

/** Sheets begin below the top bar, a banner and this notice, so that none of them covers a sheet's keys. */
function makeRoom() {
  const banner = find("#screen > .banner");
  const overSheet = shown && find(".sheet:not([hidden])");
  if (!banner && !overSheet) return app.style.removeProperty("--top");
  const { y, height } = place(banner ?? $(".bar"));
  // On a tablet between the players the bar is in the middle, and a sheet must not begin there.
  const top = y < app.clientHeight / 3 ? y + height / 2 : 0;
  if (overSheet) notice.style.cssText = `top: ${top}px`;
  app.style.setProperty("--top", `${top + (overSheet ? notice.offsetHeight : 0) + 2}px`);
}

/** @type {(html: string, ways?: Ways) => void} */
export function showNotice(html, ways = {}) {
  clearTimeout(expiry);
  notice.innerHTML = html;
  notice.hidden = false;
  shown = ways;
  overStrip(notice);
  makeRoom();
  if (document.activeElement?.matches(":focus-visible:not(input)")) find("button, a", notice)?.focus();
}

/** @returns {Ways} */
export function hideNotice() {
  if (!shown) return {};
  const ways = shown;
  shown = null;
  notice.hidden = true;
  makeRoom();
  return ways;
}

document.addEventListener(
  "click",
  ({ target }) => /** @type {Element} */ (target).closest("#notice :is([data-force], [data-move])") || hideNotice(),
  true,
);

// Once the host is back, "not connected" is untrue, but the player should still learn that the tap was lost.
document.addEventListener("connected", () => {
  if (!shown) return;
  if (notice.innerHTML === $("#unloaded").innerHTML) hideNotice();
  if (notice.innerHTML !== $("#unsent").innerHTML) return;
  showNotice($("#reconnected").innerHTML);
  expiry = setTimeout(hideNotice, RECONNECTED_MS);
});
onScreen(makeRoom);
addEventListener("resize", makeRoom);
