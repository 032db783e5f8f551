// The game as the page carries it. frames.py writes it, and no rule is known here.

import { byId } from "../../../drawing/elements.js";

/** @import { DrawnWords } from "../../../drawing/cards.js" */
/** @import { Card } from "../../../drawing/faces.js" */
/** @import { MoveView } from "../../../drawing/flights.js" */
/** @import { MeldView } from "../../../drawing/table.js" */

/**
 * Whose cards are seen: one seat's, or with null, everyone's.
 * @typedef {number | null} Eyes
 *
 * Where it names a hidden card, it has a wording for `others`, for `all`, and for each drawer.
 * @typedef {string | Record<string, string>} Sentence
 *
 * What stays on the table until a frame changes it.
 * @typedef {object} Lasting
 * @property {string[]} names
 * @property {string[]} scores
 * @property {number} stock
 * @property {Card[]} pile
 * @property {Record<number, Card[] | number>} held by seat; a count if the log hides the cards
 * @property {Record<number, MeldView>} melds
 *
 * @typedef {object} Happening
 * @property {Sentence} told
 * @property {number} [seat] who is being told of
 * @property {[text: string, isFault: boolean][]} [asides]
 * @property {Record<number, Card[]>} [gained] by seat
 * @property {string[]} [scored] in the hand that has just ended
 * @property {(Partial<MoveView> & Pick<MoveView, "kind" | "seat" | "drawn">)[]} [moved]
 *
 * @typedef {object} Hand
 * @property {number} moves
 * @property {(Partial<Lasting> & Happening)[]} frames the deal, each move, and any result
 * @property {Sentence[]} turns
 *
 * @typedef {object} Choice
 * @property {string} label
 * @property {Card | null} discard
 * @property {boolean} good
 * @property {string} verdict
 *
 * @typedef {object} Retry
 * @property {number} hand from 0
 * @property {number} place the moves made before it
 * @property {number} seat
 * @property {string} question
 * @property {string} answer
 * @property {Choice[]} choices
 *
 * @typedef {object} Game
 * @property {Eyes} eyes those that the page opens with
 * @property {Card[]} wild
 * @property {Hand[]} hands
 * @property {Retry[]} retries in the order of play
 * @property {DrawnWords} words
 */

const written = byId("game").textContent;

/** @type {Game} */
export const game = JSON.parse(written);

/** It tells this page from another that was later saved under the same name. */
export const edition = `${document.title} ${written.length} ${game.eyes}`;

/**
 * @param {number} hand
 * @param {number} place
 * @returns {Lasting}
 */
export function tableAt(hand, place) {
  const table = /** @type {Lasting} */ ({ held: {}, melds: {} });
  for (const { held, melds, ...whole } of game.hands[hand].frames.slice(0, place + 1)) {
    Object.assign(table, whole);
    Object.assign(table.held, held);
    Object.assign(table.melds, melds);
  }
  return table;
}
