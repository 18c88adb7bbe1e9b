// @ts-check
// The pad's list of known cards. Its prices and targets are those of one position, so it may be behind the game.
import { $, $$, find, load, path } from "./dom.js";
import { screen } from "./screen.js";
import { isSending, whenSent } from "./send.js";

const shelf = $("#shelf");
let listedAt = "";
let request = /** @type {{at: string, answered: Promise<boolean>} | null} */ (null);

const position = () => `${screen().seq} ${screen().shelf}`;

export const shelfFacts = () => find("#shelf-facts")?.dataset ?? {};
export const isShelfCurrent = () => listedAt === position() && !isSending();

/** @type {(card: string, cost: number) => HTMLElement | undefined} */
export const knownKey = (card, cost) => $$(`#shelf-${cost} .known`).find((key) => key.dataset.card === card);

/** Asks again, in place of any request that is on its way. */
export function loadShelf() {
  const at = position();
  if (at !== listedAt) shelf.setAttribute("aria-busy", "true");
  /** @type {Promise<boolean>} */
  const answered = load(shelf, `${path}/suggestions`).then((loaded) => {
    if (loaded) listedAt = at;
    if (request?.answered === answered) {
      request = null;
      shelf.removeAttribute("aria-busy");
    }
    shelf.dispatchEvent(new Event("listed"));
    return loaded;
  });
  request = { at, answered };
  return answered;
}

/** Resolves to whether the list has caught up with the game, and with this page's own moves. */
export async function shelfCaughtUp() {
  await whenSent();
  while (listedAt !== position()) {
    const answered = await (request?.at === position() ? request.answered : loadShelf());
    if (!answered && !request) return false;
  }
  return true;
}
