// @ts-check
// These helpers find, make and place the table page's elements, and handle taps on them.

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
export const find = (selector, root = document) => root.querySelector(selector);

/** Finds an element that is known to exist. */
export const $ = /** @type {(selector: string, root?: ParentNode) => HTMLElement} */ (find);
export const $input = /** @type {(selector: string, root?: ParentNode) => HTMLInputElement} */ (find);

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const $$ = (selector, root = document) => Array.from(root.querySelectorAll(selector));
export const $$inputs = /** @type {(selector: string, root?: ParentNode) => HTMLInputElement[]} */ ($$);

export const app = $("#app");
export const path = location.pathname;

const LOAD_MS = 6000;

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
export const element = (tag, text, className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

/**
 * Puts the server's HTML into the page at once. `how` is one of htmx's swap styles.
 * @type {(target: Element, text: string, how: string) => Promise<void>}
 */
export const swap = (target, text, how) => htmx.swap({ text, target, swap: `${how} settle:0`, sourceElement: app });

/** A proxy sends these statuses when the server is down. @param {Response} reply */
export const isFromProxy = (reply) => reply.status === 502 || reply.status === 504;

/**
 * Morphs a page's HTML into `target`, whose `hx-sync` says what becomes of an earlier request.
 * Resolves to whether it did. With no answer the target stays as it was, and `unanswered` is called.
 * @param {Element} target
 * @param {string} url
 * @param {() => void} [unanswered]
 */
export async function load(target, url, unanswered) {
  let answered = false;
  /** @type {(action: string, request: {signal: AbortSignal, abort: () => void}) => Promise<Response>} */
  const patientFetch = async (action, request) => {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      request.abort();
    }, LOAD_MS);
    const reply = await fetch(action, request).catch(() => null);
    const text = reply && !isFromProxy(reply) ? await reply.text().catch(() => null) : null;
    clearTimeout(timer);
    answered = text !== null;
    if (!answered && (late || !request.signal.aborted)) unanswered?.();
    return reply && answered ? new Response(text, reply) : new Response(null, { status: 204 });
  };
  await htmx.ajax("GET", url, { source: target, target, swap: "innerMorph settle:0", fetch: patientFetch });
  return answered;
}

/**
 * Converts a point on the screen to the app's coordinates. The app may be upside down for the far player.
 * @param {{clientX: number, clientY: number}} point
 */
export function inApp({ clientX, clientY }) {
  const frame = app.getBoundingClientRect();
  if (app.classList.contains("flipped")) return { x: frame.right - clientX, y: frame.bottom - clientY };
  return { x: clientX - frame.left, y: clientY - frame.top };
}

/**
 * Returns an element's centre and size in the app's coordinates.
 * @param {Element} target
 */
export function place(target) {
  const { left, top, width, height } = target.getBoundingClientRect();
  return { ...inApp({ clientX: left + width / 2, clientY: top + height / 2 }), width, height };
}

/**
 * Lays a bar over the strip between the two sides, where it hides no target.
 * @param {HTMLElement} bar
 */
export function overStrip(bar) {
  const strip = find("#strip");
  const { x, y, width, height } = strip ? place(strip) : { ...place(app), height: 0 };
  Object.assign(bar.style, { left: `${x - width / 2}px`, width: `${width}px`, minHeight: `${height}px` });
  bar.style.top = `${Math.max(0, Math.min(y - height / 2, app.clientHeight - bar.offsetHeight))}px`;
}

/** @typedef {(target: HTMLElement, event: MouseEvent) => unknown} TapHandler */
/** @type {[string, TapHandler][]} */
const handlers = [];

/**
 * Handles a tap on anything that matches. The first handler registered wins.
 * @param {string} selector
 * @param {TapHandler} handler
 */
export function onTap(selector, handler) {
  handlers.push([selector, handler]);
}

document.addEventListener("click", (event) => {
  for (const [selector, handler] of handlers) {
    const target = /** @type {Element} */ (event.target).closest(selector);
    if (target) return handler(/** @type {HTMLElement} */ (target), event);
  }
});
