// @ts-check
// A Half draws one player's half of the Just count screen.
import { $, make, nameOf, numbers, say } from "./page-data.js";
import { RUN_MS } from "./history.js";

/** @type {(kind: string, by: number, place: number, text?: string | number) => HTMLElement} */
function key(kind, by, place, text) {
  const made = make("button", text);
  Object.assign(made.dataset, { do: kind, by, place });
  return made;
}

/** @type {(element: HTMLElement, text: string) => void} */
const label = (element, text) => element.setAttribute("aria-label", text);

export class Half {
  /** The Clear key applies to this place, which is the one touched last. */
  chosen = -1;
  change = 0;
  timer = 0;

  /** @param {import("./store.js").Seat} seat */
  constructor(seat) {
    const template = /** @type {HTMLTemplateElement} */ ($("template"));
    this.seat = seat;
    this.root = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    this.root.id = seat;
    this.root.className = `seat-${seat}`;
    this.piles = Array.from({ length: numbers.places }, (_, at) => [key("place", 1, at), key("place", -1, at, "−")]);
    this.gems = Array.from({ length: numbers.crystals }, (_, at) => key("pay", -at - 1, 0, at + 1));
    for (const keys of this.piles) {
      keys[0].append(make("b"), make("small"));
      $(".piles", this.root)
        .appendChild(make("div"))
        .append(...keys);
    }
    $(".gems", this.root).append(...this.gems);
    $("#count").append(this.root);
  }

  /** Adds to the running change of health, which disappears after a pause. With no argument it is cleared at once. */
  run(by = -this.change) {
    this.change += by;
    $("ins", this.root).textContent = this.change ? (this.change > 0 ? "+" : "−") + Math.abs(this.change) : "";
    clearTimeout(this.timer);
    if (this.change) this.timer = setTimeout(() => this.run(), RUN_MS);
  }

  /** @type {(count: import("./store.js").Count, note?: string) => void} */
  draw(count, note) {
    const { root, seat } = this;
    const { health, ready, crystals, piles } = count.sides[seat];
    const active = count.active === seat;
    const name = nameOf(count, seat);
    label(root, name);
    for (const [mark, on] of Object.entries({ active, far: count.near !== seat, out: health <= 0 })) {
      root.classList.toggle(mark, on);
    }
    $(".life b", root).textContent = `${health}`.replace("-", "−");
    note ||= active ? say(count.step?.kind === "toss" ? "toss" : "yours") : "";
    $(".life span", root).textContent = note ? `${name} · ${note}` : name;
    if (this.chosen < 0) this.chosen = piles.findIndex((pile) => pile.tokens);
    $("[data-do=clear]", root).setAttribute("aria-disabled", "true");
    this.piles.forEach(([more, less], at) => {
      const { tokens = 0, name = "" } = piles[at] ?? {};
      const chosen = at === this.chosen && (tokens || name);
      const place = name || say("place", at + 1);
      $("b", more).textContent = `${tokens || ""}`;
      $("small", more).textContent = name;
      more.className = chosen ? "chosen" : "";
      less.hidden = !tokens;
      label(more, `${place}: ${tokens}`);
      label(less, `${say("less")}: ${place}`);
      if (chosen) $("[data-do=clear]", root).removeAttribute("aria-disabled");
    });
    this.gems.forEach((gem, at) => {
      gem.className = at < ready ? "ready" : at < crystals ? "spent" : "";
      label(gem, `${say("pay", at + 1)} (${ready}/${crystals})`);
    });
    $(".fix b", root).textContent = `${ready}`;
    $(".fix small ~ small b", root).textContent = `${crystals}`;
  }
}
