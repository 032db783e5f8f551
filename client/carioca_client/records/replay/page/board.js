// A moment of the game, drawn by the live page's own table.

import { byId, element, fill } from "../../../drawing/elements.js";
import { flightsOf, fly } from "../../../drawing/flights.js";
import { Table } from "../../../drawing/table.js";
import { game, tableAt } from "./game.js";
import { coloured, wording } from "./sentences.js";

/** @import { Eyes } from "./game.js" */

export class Board {
  constructor() {
    this.table = new Table(byId("table"));
    this.table.root.style.setProperty("--in-hand", JSON.stringify(this.table.root.dataset.inHand));
    this.caption = byId("told");
    this.table.centre.append(this.caption);
  }

  /**
   * @param {number} hand
   * @param {number} place
   * @param {Eyes} eyes
   * @param {number} [deciding] the seat to point at, in place of the one that has just moved
   */
  draw(hand, place, eyes, deciding) {
    const { frames, moves } = game.hands[hand];
    const { told, seat: mover, asides = [], gained = {}, scored = [] } = frames[place];
    const { names, scores, held, melds, stock, pile } = tableAt(hand, place);
    const followed = deciding ?? mover;
    const seats = names.map((name, seat) => {
      const cards = held[seat];
      const shown = { name, score: scores[seat], note: scored[seat], turn: seat === followed };
      if (typeof cards === "number") return { ...shown, count: cards };
      if (!sees(eyes, seat) && place <= moves) return { ...shown, count: cards.length };
      return { ...shown, count: cards.length, cards, drawn: gained[seat] };
    });
    const remarks = asides.map(([text, isFault]) =>
      element("em", { class: isFault && "fault" }, ...coloured(text)),
    );
    fill(this.caption, element("span", {}, ...coloured(wording(told, eyes))), ...remarks);
    const near = eyes ?? seats.length - 1;
    const view = { seats, melds: Object.values(melds), stock, pile, wild: game.wild, near };
    this.table.draw(view, game.words);
    // The sentences name melds by their numbers.
    this.table.melds.forEach((meld, index) => (meld.dataset.number = String(index + 1)));
    if (followed !== undefined) this.bringIntoView(followed);
  }

  /**
   * Shows the cards of the move just drawn on their way.
   * @param {number} hand
   * @param {number} place
   * @param {Eyes} eyes
   */
  animate(hand, place, eyes) {
    const melds = Object.values(tableAt(hand, place).melds);
    const flights = (game.hands[hand].frames[place].moved ?? []).flatMap((move) => {
      const seen = sees(eyes, move.seat) ? (move.seen ?? []) : [];
      return flightsOf({ cards: [], meld: null, onto: null, ...move, seen }, melds);
    });
    fly(flights, this.table);
  }

  /**
   * Scrolls inside the table alone: the page must stay under the reader's finger.
   * @private
   * @param {number} seat
   */
  bringIntoView(seat) {
    const { root, seatList, seats } = this.table;
    const list = root.dataset.layout === "ring" ? root : seatList;
    const [room, box] = [list, seats[seat].root].map((it) => it.getBoundingClientRect());
    if (box.top < room.top || box.bottom > room.bottom) {
      list.scrollTop += box.top - room.top - Math.max(0, room.height - box.height) / 2;
    }
  }
}

/**
 * @param {Eyes} eyes
 * @param {number} seat
 */
function sees(eyes, seat) {
  return eyes === null || eyes === seat;
}
