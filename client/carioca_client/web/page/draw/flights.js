// Cards in the air, so that the eye can follow a move. The table is already drawn as it ends up.

import { cardElement } from "./cards.js";
import { JOKER } from "./faces.js";

/** @import { Card } from "./faces.js" */
/** @import { MeldView, Place } from "./table.js" */

/**
 * The presenter's `ShownMove`.
 * @typedef {object} MoveView
 * @property {"deal" | "draw" | "take" | "buy" | "discard" | "lay_down" | "lay_off" | "swap"} kind
 * @property {number} seat
 * @property {Card[]} cards
 * @property {number} drawn
 * @property {Card[]} seen
 * @property {number | null} meld
 * @property {number | null} onto
 *
 * @typedef {object} Flight
 * @property {Card | null} card null flies face down
 * @property {Place} from
 * @property {Place} to
 *
 * A `Table` is one.
 * @typedef {object} Places
 * @property {(place: Place, card: Card | null) => DOMRect | undefined} origin
 * @property {(place: Place, card: Card | null) => HTMLElement | DOMRect | undefined} destination
 */

const FLIGHT_MS = 420;
const BETWEEN_MS = 130;
const LAST_START_MS = 700;
const NARROWEST_PX = 52;

export function motionWanted() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @type {(cards: (Card | null)[], from: Place, to: Place) => Flight[]} */
const flown = (cards, from, to) => cards.map((card) => ({ card, from, to }));

/**
 * @param {MoveView} move
 * @param {MeldView[]} melds as they are after it
 * @returns {Flight[]}
 */
export function flightsOf({ kind, cards, drawn, seen, ...move }, melds) {
  const seat = /** @type {Place} */ (`seat-${move.seat}`);
  const meld = /** @type {Place} */ (`meld-${move.meld}`);
  switch (kind) {
    case "deal":
    case "draw":
    case "take":
    case "buy": {
      const fromStock = seen.length ? seen : Array(drawn).fill(null);
      return [...flown(cards, "pile", seat), ...flown(fromStock, "stock", seat)];
    }
    case "discard":
      return flown(cards, seat, "pile");
    case "lay_down":
      return melds.flatMap((laid, index) =>
        laid.seat === move.seat && index >= (move.meld ?? 0)
          ? flown(laid.cards, seat, `meld-${index}`)
          : [],
      );
    case "lay_off":
      return flown(cards, seat, meld);
    case "swap": {
      const [given, freed = JOKER] = cards;
      const onto = /** @type {Place} */ (move.onto === null ? seat : `meld-${move.onto}`);
      return [...flown([given], seat, meld), ...flown([freed], meld, onto)];
    }
  }
}

/**
 * @param {Flight[]} flights
 * @param {Places} places
 */
export function fly(flights, places) {
  if (!motionWanted()) return;
  const between = Math.min(BETWEEN_MS, LAST_START_MS / flights.length);
  // Measuring them all before any is added lays the page out once.
  const routes = flights.map(({ card, from, to }) => {
    const target = places.destination(to, card);
    const landing = target instanceof HTMLElement ? target : null;
    const end = target instanceof HTMLElement ? target.getBoundingClientRect() : target;
    return { card, landing, start: places.origin(from, card), end };
  });
  routes.forEach(({ card, landing, start, end }, order) => {
    if (!start?.width || !end?.width) return;
    const width = Math.max(start.width, end.width, NARROWEST_PX);
    const flier = cardElement(card, { wild: landing?.classList.contains("wild") });
    flier.classList.add("flying");
    flier.style.setProperty("--card", `${width}px`);
    /** @param {DOMRect} box */
    const over = (box) =>
      `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) scale(${box.width / width})`;
    const delay = order * between;
    document.body.append(flier);
    const path = { transform: [over(start), over(end)], opacity: [1, 1] };
    const flight = flier.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
    flight.onfinish = flight.oncancel = () => flier.remove();
    landing?.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
  });
}
