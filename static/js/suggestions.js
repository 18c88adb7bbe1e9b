// @ts-check
// This script loads the pad's suggested cards. Their prices and targets are computed for one position, so a move can
// leave them out of date.
import { $, $$, find, load, path } from "./dom.js";
import { screen } from "./screen.js";
import { isSending, whenSent } from "./send.js";

const suggestions = $("#suggestions");
let listedAt = "";
let request = /** @type {{at: string, answered: Promise<boolean>} | null} */ (null);

const position = () => `${screen().seq} ${screen().suggestions}`;

export const suggestionFacts = () => find("#suggestion-facts")?.dataset ?? {};
export const areSuggestionsCurrent = () => listedAt === position() && !isSending();

/** @type {(card: string, cost: number) => HTMLElement | undefined} */
export const knownKey = (card, cost) => $$(`#suggestions-${cost} .known`).find((key) => key.dataset.card === card);

/** Fetches the list again, in place of any request that is on its way. */
export function loadSuggestions() {
  const at = position();
  if (at !== listedAt) suggestions.setAttribute("aria-busy", "true");
  /** @type {Promise<boolean>} */
  const answered = load(suggestions, `${path}/suggestions`).then((loaded) => {
    if (loaded) listedAt = at;
    if (request?.answered === answered) {
      request = null;
      suggestions.removeAttribute("aria-busy");
    }
    suggestions.dispatchEvent(new Event("listed"));
    return loaded;
  });
  request = { at, answered };
  return answered;
}

/** Resolves to whether the list has caught up with the game, and with this page's own moves. */
export async function suggestionsCaughtUp() {
  await whenSent();
  while (listedAt !== position()) {
    const answered = await (request?.at === position() ? request.answered : loadSuggestions());
    if (!answered && !request) return false;
  }
  return true;
}
