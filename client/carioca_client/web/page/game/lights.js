// Lights up what the scene offers: the piles to draw from, and where the picked card can go.

/** @import { Table } from "../../../drawing/table.js" */
/** @import { Scene } from "../link/scene.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Play } from "./play.js" */

/**
 * @param {Table} table
 * @param {Hand} hand
 * @param {Play} play
 * @param {Scene} scene
 */
export function light(table, hand, play, { decision, hand: shown }) {
  const { card, choosing } = play;
  const moves = choosing ? [] : (decision?.moves ?? []);
  const advice = choosing ? null : decision?.advice;
  const withCard = moves.filter((move) => card !== null && move.card === card);
  // Once the advised card is picked, the hint points at where it goes.
  const cardAdvice = card !== null && advice?.card === card ? advice : null;
  /** @param {string} name */
  const offered = (name) => moves.some((move) => move.name === name);

  const discarding = withCard.some((move) => move.name === "discard");
  mark(table.stock, offered("draw"), advice?.name === "draw");
  mark(
    table.pile,
    card === null ? offered("take") || offered("buy") : discarding,
    advice?.name === "take" || cardAdvice?.name === "discard",
  );

  const fits = shown?.groups.flat().find((held) => held?.card === card)?.fits ?? [];
  table.melds.forEach((meld, index) => {
    const lit = withCard.some((move) => move.meld === index);
    mark(meld, lit, cardAdvice?.meld === index);
    meld.classList.toggle("later", !lit && fits.includes(index));
    meld.tabIndex = lit ? 0 : -1;
  });

  const layDowns = moves.filter((move) => ["lay_down", "new_meld"].includes(move.name));
  const forTable = layDowns[0]?.cards.flat() ?? [];
  // The card that a hint points at, until it is picked. Of twins, only the first.
  let pointing = decision?.phase === "play" && !cardAdvice ? advice?.card : null;
  for (const held of hand.held) {
    const inLayDown = forTable.indexOf(held.card);
    if (inLayDown >= 0) forTable.splice(inLayDown, 1);
    const onMeld = moves.some((move) => move.card === held.card && move.meld !== null);
    held.button.classList.toggle("fits", inLayDown >= 0 || onMeld);
    held.button.classList.toggle("sent", play.sent.includes(held));
    held.button.classList.toggle("advised", held.card === pointing);
    held.button.setAttribute("aria-pressed", String(play.picked.includes(held)));
    if (held.card === pointing) pointing = null;
  }
}

/**
 * @param {HTMLElement} place
 * @param {boolean} lit
 * @param {boolean} advised
 */
function mark(place, lit, advised) {
  place.classList.toggle("lit", lit);
  place.classList.toggle("advised", advised);
}
