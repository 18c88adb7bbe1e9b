// A refusal or an error, over the strip. It stays until the next tap, and never comes back by itself.
import { $, overStrip } from "./dom.js";

const notice = $("#notice");
let shown = null;

/** `ways` may hold `force` and `retry`: what to do for "a card allows it", and after a repair. */
export function showNotice(html, ways = {}) {
  notice.innerHTML = html;
  notice.hidden = false;
  shown = ways;
  overStrip(notice);
  if (document.activeElement?.matches(":focus-visible:not(input)")) $("button, a", notice)?.focus();
}

export function hideNotice() {
  const ways = shown ?? {};
  notice.hidden = true;
  shown = null;
  return ways;
}

document.addEventListener("click", (event) => event.target.closest("#notice :is([data-force], [data-move])") || hideNotice(), true);
