// Where each card of the hand goes: in as few rows as leave every card wide enough for a thumb.

/**
 * The part of a card that shows, and so takes a tap.
 * @typedef {{x: number, y: number, width: number, height: number}} Slot
 *
 * @typedef {object} Space
 * @property {number} width of the hand
 * @property {number} card the width of a card
 * @property {number} rows that the hand has to itself
 * @property {number} mostRows that it may take from the table, to leave a thumb enough of each card
 * @property {number} index how much a card's index is enlarged
 */

// As shares of a card's width.
const INDEX_STEP = 0.36;
const THUMB_STEP = 0.52;
const WIDEST_STEP = 0.74;
const GROUP_SPACE = 0.12;
const LEAST_GROUP_GAP = 0.14;
const ROW_PITCH = 0.82;
const LAST_ROW = 1.22;

const CUT_GROUP_MERIT = 0.7;
const MOST_ROWS = 4;

/**
 * @param {number[]} groups how many cards each has
 * @param {Space} space
 * @returns {{slots: Slot[], height: number}}
 */
export function layHand(groups, { width, card, rows: freeRows, mostRows, index }) {
  const pitch = card * ROW_PITCH * index;
  const groupOf = groups.flatMap((size, group) => Array(size).fill(group));
  /** @param {number[]} row */
  const roominess = (row) => cardStep(row, width, card);
  let rows = [groupOf];
  const narrowest = () => Math.min(...rows.map(roominess));
  const needed = () => card * (rows.length < mostRows ? THUMB_STEP : INDEX_STEP * index);
  while (narrowest() < needed() && rows.length < Math.min(groupOf.length, MOST_ROWS)) {
    rows = splitRows(groupOf, rows.length + 1, roominess);
  }
  const step = narrowest();
  const height = pitch * (Math.max(rows.length, freeRows) - 1) + card * LAST_ROW;
  const top = Math.max(0, freeRows - rows.length) * pitch * 0.5;
  const slots = rows.flatMap((row, number) => {
    const breaks = countBreaks(row);
    const spare = width - card - step * (row.length - 1);
    const gap = Math.min(card * (1 + GROUP_SPACE) - step, breaks ? spare / breaks : 0);
    const y = top + number * pitch;
    const tall = number === rows.length - 1 ? Math.min(height - y, card * 1.4) : pitch;
    let x = (spare - gap * breaks) / 2;
    return row.map((group, place) => {
      const advance = row[place + 1] === group ? step : step + gap;
      const shown = place === row.length - 1 ? card : Math.min(card, advance);
      const slot = { x, y, width: shown, height: tall };
      x += advance;
      return slot;
    });
  });
  return { slots, height };
}

/**
 * The rows that leave the most of each card showing, and end between two groups where they can.
 * @param {number[]} groupOf each card's group
 * @param {number} count
 * @param {(row: number[]) => number} roominess
 * @returns {number[][]}
 */
function splitRows(groupOf, count, roominess) {
  if (count === 1) return [groupOf];
  const even = Math.round(groupOf.length / count);
  const ends = [0, -1, 1, -2, 2].map((shift) => even + shift);
  const ways = ends
    .filter((end) => end > 0 && end <= groupOf.length - count + 1)
    .map((end) => {
      const rows = [groupOf.slice(0, end), ...splitRows(groupOf.slice(end), count - 1, roominess)];
      const cutsAGroup = groupOf[end - 1] === groupOf[end] && groupOf[end] !== groupOf.at(-1);
      return { rows, merit: Math.min(...rows.map(roominess)) * (cutsAGroup ? CUT_GROUP_MERIT : 1) };
    });
  return ways.reduce((best, way) => (way.merit > best.merit ? way : best)).rows;
}

/** @param {number[]} row */
const countBreaks = (row) => Math.max(0, new Set(row).size - 1);

/**
 * How much of each card shows. Groups stand clear of each other until that would cramp the cards.
 * @param {number[]} row
 * @param {number} width
 * @param {number} card
 */
function cardStep(row, width, card) {
  const breaks = countBreaks(row);
  const overlaps = Math.max(1, row.length - 1 - breaks);
  const apart = (width - card - breaks * card * (1 + GROUP_SPACE)) / overlaps;
  const close = (width - card - breaks * card * LEAST_GROUP_GAP) / Math.max(1, row.length - 1);
  const cramped = Math.min(close, card * THUMB_STEP);
  return Math.min(card * WIDEST_STEP, close, Math.max(apart, cramped));
}
