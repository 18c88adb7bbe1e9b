// @ts-check
// The server's screen, morphed into the page. Everything else reads the game from its data attributes.
import { $, app, find } from "./dom.js";

// htmx.swap finishes later, and the listeners need the new screen at once. Only an extension is handed the morph itself.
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

/** The screen as the server sent it, with nothing of this page's own. */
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
 * A reply and the stream bring the same screens, in either order; an older one is dropped. Returns this one's data.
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
