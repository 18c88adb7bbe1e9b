// The server's screen, morphed into the page. Everything else reads the game from its data attributes.
import { $, app, swap } from "./dom.js";

const before = [];
const after = [];
let buttons = new Map();
let showing = Promise.resolve();

export const screen = () => $("#screen").dataset;
export const beforeScreen = (listener) => before.push(listener);

/** Calls the listener after each new screen, with the data of the one before it. */
export const onScreen = (listener) => after.push(listener);

export function announce(previous) {
  app.classList.toggle("flipped", "flipped" in screen());
  for (const listener of after) listener(previous);
}

/** Most heroes, minions and keys are as they were. Stubs for those spare a slow phone parsing and comparing them. */
function withoutUnchanged(html) {
  const was = buttons;
  buttons = new Map();
  return html.replace(/<button id="([\w-]+)".*?<\/button>/g, (button, id) => {
    buttons.set(id, button);
    const unchanged = was.get(id) === button;
    document.getElementById(id)?.toggleAttribute("hx-morph-skip", unchanged);
    return unchanged ? `<button id="${id}"></button>` : button;
  });
}

/** A reply and the stream bring the same screens, in either order; an older one is dropped. */
export function show(html, { evenIfOlder = false } = {}) {
  showing = showing.then(async () => {
    const stamp = Number(/data-stamp="(\d+)"/.exec(html)?.[1]);
    const previous = { ...screen() };
    if (!(stamp > Number(previous.stamp) || (evenIfOlder && stamp))) return;
    for (const listener of before) listener();
    await swap($("#screen"), withoutUnchanged(html), "outerMorph");
    announce(previous);
  }).catch(console.error);
  return showing;
}
