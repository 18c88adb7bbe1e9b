// @ts-check
// This script morphs the server's screen into the page. The other scripts read the game from the screen's data
// attributes.
import { $, app, find } from "./dom.js";

// htmx.swap is asynchronous, but the listeners need the new screen at once. This extension exists only to get htmx's
// morph function, which htmx gives to extensions alone.
/** @type {(target: Element, fragment: DocumentFragment, inner: boolean) => void} */
let morph;
htmx.registerExtension("screen", {
  init(api) {
    morph = api.morph;
  },
});

/** @type {(() => void)[]} */
const before = [];
/** @type {((previous: DOMStringMap | null) => void)[]} */
const after = [];
const parser = document.createElement("template");
let sent = /** @type {HTMLElement} */ (parser.content.ownerDocument.importNode($("#screen"), true));
let sentHtml = "";

export const screen = () => $("#screen").dataset;

/** Returns the screen as the server sent it, without this page's own changes. */
export const screenHtml = () => sentHtml || sent.outerHTML;

/** @param {() => void} listener */
export const beforeScreen = (listener) => before.push(listener);

/**
 * Calls the listener after each new screen, with the data of the one before it.
 * @param {(previous: DOMStringMap | null) => void} listener
 */
export const onScreen = (listener) => after.push(listener);

/** @param {DOMStringMap | null} previous */
export function announce(previous) {
  app.classList.toggle("flipped", "flipped" in screen());
  for (const listener of after) listener(previous);
}

/**
 * Shows a screen and returns its data. Replies and the stream bring screens in either order, so an older one is
 * dropped.
 * @param {string} html
 */
export function show(html, { evenIfOlder = false } = {}) {
  if (html === sentHtml) return sent.dataset;
  parser.innerHTML = html;
  const [was, now] = [sent, $("#screen", parser.content)];
  if (evenIfOlder || Number(now.dataset.stamp) > Number(was.dataset.stamp)) {
    [sent, sentHtml] = [now, html];
    for (const listener of before) listener();
    morph($("#screen"), /** @type {DocumentFragment} */ (parser.content.cloneNode(true)), false);
    if (find("#screen [hx-get], #screen [hx-post]")) htmx.process($("#screen"));
    announce(was.dataset);
  }
  return now.dataset;
}
