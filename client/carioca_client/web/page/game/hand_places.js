/** @import { Places } from "../../../drawing/flights.js" */
/** @import { Table } from "../../../drawing/table.js" */
/** @import { Hand, Held } from "./hand.js" */

/**
 * The table's places, where the guest's own seat is their hand.
 * @param {Table} table
 * @param {Hand} hand
 * @param {number | null} me
 * @param {WeakMap<Held, DOMRect>} dropped
 * @returns {Places}
 */
export function placesWithHand(table, hand, me, dropped) {
  return {
    origin(place, card) {
      const at =
        place === `seat-${me}` ? hand.removed.findIndex((it) => it.held.card === card) : -1;
      if (at < 0) return table.origin(place);
      const [{ held, box }] = hand.removed.splice(at, 1);
      return dropped.get(held) ?? box;
    },
    destination(place, card) {
      const at = place === `seat-${me}` ? hand.added.findIndex((held) => held.card === card) : -1;
      return at < 0 ? table.destination(place, card) : hand.added.splice(at, 1)[0].face;
    },
  };
}
