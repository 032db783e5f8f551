// Cards as elements. CSS gives them their size, from --card.

import { arrange, drawing, element } from "./elements.js";
import { JOKER, compactFace, fullFace, suitOf } from "./faces.js";

/** @import { Card } from "./faces.js" */

/**
 * The `drawn` area of the catalogue, in the reader's language.
 * @typedef {Record<string, string>} DrawnWords
 */

/**
 * @param {string} template
 * @param {Record<string, string | number>} details
 */
export function worded(template, details) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(details[name]));
}

/**
 * @param {DrawnWords} words
 * @param {Card | null} card
 * @param {boolean} wild
 */
export function cardName(words, card, wild = false) {
  if (card === null) return words.hidden;
  if (card === JOKER) return words.joker;
  const rank = words.ranks.split(",")[card % 13];
  const suit = words.suits.split(",")[Math.floor(card / 13)];
  return worded(wild ? words.wild_card : words.card, { rank, suit });
}

/**
 * @param {Card | null} card null is a card face down
 * @param {{wild?: boolean, compact?: boolean}} look
 */
export function cardElement(card, { wild = false, compact = false } = {}) {
  if (card === null) return element("span", { class: "card back" });
  const face = drawing("0 0 100 140", (compact ? compactFace : fullFace)(card, wild));
  const made = element("span", { class: `card suit-${suitOf(card)}`, "data-card": card }, face);
  made.classList.toggle("wild", wild || card === JOKER);
  return made;
}

/**
 * Makes `row` show these cards, and keeps the elements of those that it showed already.
 * @param {HTMLElement} row
 * @param {(Card | null)[]} cards
 * @param {(card: Card, place: number) => boolean} isWild
 * @returns {HTMLElement[]} the cards that are new
 */
export function showCards(row, cards, isWild) {
  const spare = /** @type {HTMLElement[]} */ ([...row.children]);
  /** @type {HTMLElement[]} */
  const added = [];
  const shown = cards.map((card, place) => {
    const wild = card !== null && (card === JOKER || isWild(card, place));
    const kept = spare.findIndex(
      (old) => old.dataset.card === card?.toString() && old.classList.contains("wild") === wild,
    );
    if (kept >= 0) return spare.splice(kept, 1)[0];
    const made = cardElement(card, { wild, compact: true });
    added.push(made);
    return made;
  });
  arrange(row, shown);
  return added;
}

/**
 * Of twins, only as many are marked as were drawn.
 * @param {Element[]} elements
 * @param {(Card | null)[]} cards what each element shows
 * @param {(Card | null)[]} drawn
 */
export function markDrawn(elements, cards, drawn) {
  const unmarked = [...drawn];
  for (let place = cards.length - 1; place >= 0; place--) {
    const at = unmarked.indexOf(cards[place]);
    if (at >= 0) unmarked.splice(at, 1);
    elements[place].classList.toggle("drawn", at >= 0);
  }
}

/**
 * A few overlapped cards, to stand beside text.
 * @param {DrawnWords} words
 * @param {Card[]} cards
 */
export function cardRow(words, cards) {
  const label = cards.map((card) => cardName(words, card)).join(", ");
  const row = element("span", { class: "card-row", role: "img", "aria-label": label });
  showCards(row, cards, () => false);
  return row;
}
