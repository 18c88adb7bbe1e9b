export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const app = $("#app");
export const path = `/t/${app.dataset.table}`;

export function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Puts the server's HTML into the page at once. `how` is one of htmx's swap styles. */
export const swap = (target, text, how) => htmx.swap({ text, target, swap: `${how} settle:0`, sourceElement: app });

/** Where an element is inside the app, which may lie upside down for the far player. */
export function place(target) {
  const box = target.getBoundingClientRect();
  const frame = app.getBoundingClientRect();
  const flipped = app.classList.contains("flipped");
  const left = flipped ? frame.right - box.right : box.left - frame.left;
  const top = flipped ? frame.bottom - box.bottom : box.top - frame.top;
  return { top, x: left + box.width / 2, y: top + box.height / 2 };
}

/** Lays a bar over the strip between the two sides, where it hides no target. */
export function overStrip(bar) {
  const strip = $("#strip");
  const wanted = strip ? place(strip).top : app.clientHeight / 2;
  bar.style.top = `${Math.max(0, Math.min(wanted, app.clientHeight - bar.offsetHeight))}px`;
}

const handlers = [];

/** Handles a tap on anything that matches. The first handler registered wins. */
export function onTap(selector, handler) {
  handlers.push([selector, handler]);
}

document.addEventListener("click", (event) => {
  for (const [selector, handler] of handlers) {
    const target = event.target.closest(selector);
    if (target) return handler(target, event);
  }
});
