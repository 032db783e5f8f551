// One player's place at the table: who they are, what they hold, and their melds.

import { cardName, cardRow, markDrawn, showCards, worded } from "./cards.js";
import { arrange, drawing, element, fill, setText } from "./elements.js";

/** @import { DrawnWords } from "./cards.js" */
/** @import { Card } from "./faces.js" */

/**
 * @typedef {object} SeatView
 * @property {string} name
 * @property {number} count cards in the hand
 * @property {string} score with its unit, as "35 pts"
 * @property {string} [note] as "away" or "2 buys"
 * @property {Card | null} [bought] shown after the note, which says so
 * @property {boolean} [turn]
 * @property {boolean} [leads]
 * @property {Card[]} [cards] the hand, where it is shown face up
 * @property {Card[]} [drawn] those of `cards` to mark as just drawn
 * @property {number[]} [outlines] the sizes of the melds still to lay down
 */

const MOST_BACKS = 16;
const CROWN = '<path d="M2 15L0 3 6 8 10 0 14 8 20 3 18 15Z"/>';

/**
 * @param {string} name
 * @param {number} letters how many to take from a name of one word
 */
function initials(name, letters) {
  const [first, ...others] = name
    .replace(/ \(.*\)$/, "") // such as "(bot)"
    .split(" ")
    .map((word) => [...word]);
  const last = others.at(-1);
  return (last ? first[0] + last[0] : first.slice(0, letters).join("")).toUpperCase();
}

/**
 * What each seat's disc says: initials if they tell everyone apart, and otherwise its number.
 * @param {string[]} names
 */
export function seatMarks(names) {
  const lettered = [1, 2].map((letters) => names.map((name) => initials(name, letters)));
  const distinct = lettered.find((marks) => new Set(marks).size === names.length);
  return distinct ?? names.map((_, seat) => String(seat + 1));
}

/** @param {number} size */
function meldOutline(size) {
  const places = Array.from({ length: size }, () => element("span", { class: "card outline" }));
  return element("span", { class: "card-row" }, ...places);
}

export class Seat {
  /**
   * @param {number} number
   * @param {string} name
   */
  constructor(number, name) {
    this.name = name;
    this.avatar = element("span", { class: `avatar colour-${number % 8}`, "aria-hidden": "true" });
    this.note = element("span", { class: "seat-note" });
    this.count = element("span", { class: "seat-count", role: "img" });
    this.score = element("span", { class: "seat-score" });
    this.held = element("span", { class: "card-row held", role: "img" });
    this.outlines = element("span", { class: "outlines" });
    this.cards = element("div", { class: "seat-cards" });
    this.crown = element("span", { class: "crown", role: "img" }, drawing("-1 -1 22 17", CROWN));
    const face = element("span", { class: "seat-face" }, this.avatar, this.crown);
    const who = element("b", { class: "seat-name" }, name);
    const facts = element("span", { class: "seat-facts" }, this.note, this.count, this.score);
    const plaque = element("div", { class: "plaque" }, face, who, facts);
    const identity = { role: "group", "aria-label": name, "data-place": `seat-${number}` };
    this.root = element("div", { class: "seat", ...identity }, plaque, this.cards);
  }

  /**
   * @param {SeatView} view
   * @param {HTMLElement[]} melds
   * @param {DrawnWords} words
   * @param {Card[]} wild
   * @returns {HTMLElement[]} the cards that are new in the hand
   */
  draw(view, melds, words, wild) {
    const counted = worded(view.count === 1 ? words.one_card : words.cards, { count: view.count });
    this.drawNote(view, words);
    this.crown.hidden = !view.leads;
    this.crown.setAttribute("aria-label", words.leads);
    setText(this.score, view.score);
    setText(this.count, String(view.count));
    this.count.setAttribute("aria-label", counted);
    this.count.classList.toggle("few", melds.length > 0 && view.count <= 2);
    this.root.setAttribute("aria-current", String(Boolean(view.turn)));
    this.root.classList.toggle("bare", !melds.length && !view.cards);

    const outlines = melds.length ? [] : (view.outlines ?? []);
    const backs = melds.length || outlines.length ? 0 : Math.min(view.count, MOST_BACKS);
    const held = view.cards ?? Array(backs).fill(null);
    const added = showCards(this.held, held, (card) => wild.includes(card));
    markDrawn([...this.held.children], held, view.drawn ?? []);
    const names = view.cards?.map((card) => cardName(words, card)).join(", ");
    this.held.setAttribute("aria-label", names || counted);
    this.held.classList.toggle("open", Boolean(view.cards));
    if (this.outlines.dataset.sizes !== outlines.join()) {
      this.outlines.dataset.sizes = outlines.join();
      this.outlines.replaceChildren(...outlines.map(meldOutline));
    }
    const waiting = outlines.length ? [this.outlines] : [];
    arrange(this.cards, [...(held.length ? [this.held] : waiting), ...melds]);
    return added;
  }

  /**
   * @private
   * @param {SeatView} view
   * @param {DrawnWords} words
   */
  drawNote({ note = "", bought = null }, words) {
    const shown = `${note} ${bought}`;
    if (this.note.dataset.shown === shown) return;
    this.note.dataset.shown = shown;
    fill(this.note, note && element("span", {}, note), bought !== null && cardRow(words, [bought]));
  }
}
