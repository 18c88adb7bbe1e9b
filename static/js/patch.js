// @ts-check
// A move changes little of the screen. Comparing the server's last two tells which parts a slow phone need morph.

/** @type {(target: Element, fragment: DocumentFragment, inner: boolean) => void} */
let morph;
htmx.registerExtension("patch", {
  init(api) {
    morph = api.morph;
  },
});

/** @type {(live: Element, was: Element, now: Element) => void} */
function setAttributes(live, was, now) {
  for (const { name, value } of now.attributes) if (was.getAttribute(name) !== value) live.setAttribute(name, value);
  for (const name of was.getAttributeNames()) if (!now.hasAttribute(name)) live.removeAttribute(name);
}

/** @type {(live: Element, now: Element) => void} */
function morphWhole(live, now) {
  const fragment = new DocumentFragment();
  fragment.append(now.cloneNode(true));
  morph(live, fragment, false);
  if (live.querySelector("[hx-get], [hx-post]")) htmx.process(live);
}

/**
 * The steps that turn one node into the other, or null if that takes an ancestor: only ids find the page's own nodes.
 * @param {Node} was
 * @param {Node} now
 * @returns {(() => void)[] | null}
 */
function steps(was, now) {
  if (was.isEqualNode(now)) return [];
  if (!(was instanceof Element && now instanceof Element) || was.tagName !== now.tagName || was.id !== now.id) {
    return null;
  }
  const inner = stepsInside(was, now);
  const live = now.id && document.getElementById(now.id);
  if (!live) return inner && was.cloneNode().isEqualNode(now.cloneNode()) ? inner : null;
  return inner ? [() => setAttributes(live, was, now), ...inner] : [() => morphWhole(live, now)];
}

/** @type {(was: Element, now: Element) => (() => void)[] | null} */
function stepsInside(was, now) {
  const all = [];
  let [old, fresh] = [was.firstChild, now.firstChild];
  for (; old && fresh; old = old.nextSibling, fresh = fresh.nextSibling) {
    const some = steps(old, fresh);
    if (!some) return null;
    all.push(...some);
  }
  return old || fresh ? null : all;
}

/**
 * Brings the page's copy of `was` up to `now`. Both are as the server sent them, and share an id.
 * @type {(was: Element, now: Element) => void}
 */
export function patch(was, now) {
  for (const step of steps(was, now) ?? []) step();
}
