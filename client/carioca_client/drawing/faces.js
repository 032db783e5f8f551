// The face of each card as SVG, 100 by 140. Ranks are strokes, so no phone's font can spoil them.

import { JESTER, courtFigure } from "./figures.js";

/** A card is suit * 13 + rank, with the suits in the order ♠ ♥ ♦ ♣. @typedef {number} Card */
export const JOKER = 52;

// From the ace to the king, each 20 wide and 30 high.
const RANK_STROKES = [
  "M0 30L10 0 20 30M3.5 21H16.5",
  "M1 8C1-2.5 19-2.5 19 8C19 16 4 21 1 30H19.5",
  "M2 0H18L9 12C23 11 22 30 10 30C5 30 2 28 1 25",
  "M15 30V0L0 21H21",
  "M18 0H4L2.5 13.5C10 8 19.5 12 19.5 20.5C19.5 32 4 33 1 25",
  "M16 1C6-2 1 7 1 20C1 33.5 19.5 33.5 19.5 20.5C19.5 9 3 9 1 20",
  "M1 0H19C13 9 9 18 8 30",
  "M10 13.5C-.5 13.5-.5 0 10 0S20.5 13.5 10 13.5C-2.5 13.5-2.5 30 10 30S22.5 13.5 10 13.5",
  "M4 29C14 32 19 23 19 10C19-3.5.5-3.5.5 9.5C.5 21 17 21 19 10",
  "M-2 2.5L.5 0V30M15.5 0C10.5 0 9 4 9 15S10.5 30 15.5 30 22 26 22 15 20.5 0 15.5 0",
  "M9 0H17V21C17 33 2 33 2 22",
  "M10 0C3 0 .5 5 .5 14.5S3 29 10 29 19.5 24 19.5 14.5 17 0 10 0M11 21L21 32",
  "M2 0V30M18 0L2 18M8 12L19 30",
];

// Each is 20 across, about its middle.
const SUIT_SHAPES = [
  "M0-10.5C3-5.5 9.5-2.5 9.5 2.5C9.5 7.5 3.5 8.5 1 4.5Q1.5 8.5 4 10.5H-4Q-1.5 8.5-1 4.5C-3.5 8.5-9.5 7.5-9.5 2.5C-9.5-2.5-3-5.5 0-10.5Z",
  "M0 10C-3 5-10 1-10-4.5C-10-10.5-2-11.5 0-5C2-11.5 10-10.5 10-4.5C10 1 3 5 0 10Z",
  "M0-11Q3.7-5 8.7 0Q3.7 5 0 11Q-3.7 5-8.7 0Q-3.7-5 0-11Z",
  "M-2.3-1.7A4.7 4.7 0 1 1 2.3-1.7L1.7-.3A4.7 4.7 0 1 1 1 3.5Q1.3 8.5 4 10.5H-4Q-1.3 8.5-1 3.5A4.7 4.7 0 1 1-1.7-.3Z",
];
const STAR = "M0-11L3-3.5 11-3 5 2.3 6.8 10 0 5.8-6.8 10-5 2.3-11-3-3-3.5Z";

// From the two to the ten: the heights of the pips that come in pairs, and of those in the middle.
const PIP_ROWS = [
  { pairs: [], middle: [36, 104] },
  { pairs: [], middle: [32, 70, 108] },
  { pairs: [36, 104], middle: [] },
  { pairs: [36, 104], middle: [70] },
  { pairs: [32, 70, 108], middle: [] },
  { pairs: [32, 70, 108], middle: [51] },
  { pairs: [32, 70, 108], middle: [51, 89] },
  { pairs: [24, 53, 87, 116], middle: [70] },
  { pairs: [22, 56, 84, 118], middle: [39, 101] },
];

// Browsers that force a dark look repaint backgrounds, but leave a shape of the drawing alone.
const PAPER = '<rect class="paper" width="100" height="140" rx="9"/>';

/** @param {Card} card */
export const suitOf = (card) => Math.floor(card / 13);
/** @param {Card} card */
const isRed = (card) => card >= 13 && card < 39;

/** @type {(x: number, y: number, scale: number, shapes: string) => string} */
const placed = (x, y, scale, shapes) =>
  `<g transform="translate(${x} ${y})scale(${scale})">${shapes}</g>`;
/** @type {(shapes: string) => string} */
const bothWays = (shapes) => `${shapes}<g transform="rotate(180 50 70)">${shapes}</g>`;
/** @type {(shape: string, x: number, y: number, scale: number) => string} */
const pip = (shape, x, y, scale) =>
  `<path d="${shape}" transform="translate(${x} ${y})scale(${scale})"/>`;
/** @type {(x: number, y: number, scale: number) => string} */
const wildStar = (x, y, scale) => `<g class="star">${pip(STAR, x, y, scale)}</g>`;
/** @type {(rank: number) => string} */
const rankMark = (rank) => `<path class="rank" d="${RANK_STROKES[rank]}"/>`;

/**
 * @param {number} rank
 * @param {string} shape
 */
function pips(rank, shape) {
  if (rank === 0) return pip(shape, 50, 70, 1.85);
  const { pairs, middle } = PIP_ROWS[rank - 1];
  const size = pairs.length ? 0.76 : 1.05;
  /** @type {(x: number, y: number) => string} */
  const one = (x, y) => pip(shape, x, y, y > 70 ? -size : size);
  return [...pairs.map((y) => one(40.5, y) + one(59.5, y)), ...middle.map((y) => one(50, y))].join(
    "",
  );
}

/**
 * A card as it is printed. With large cards, CSS enlarges its index and swaps its middle.
 * @param {Card} card
 * @param {boolean} wild
 */
export function fullFace(card, wild) {
  const { index, middle, plainMiddle } = card === JOKER ? jokerParts() : parts(card, wild);
  const printed = `${middle}<g transform="rotate(180 50 70)">${index}</g>`;
  return `${PAPER}<g class="printed">${printed}</g><g class="plain">${plainMiddle}</g>
    <g class="index">${index}</g>`;
}

function jokerParts() {
  const [middle, plainMiddle] = [placed(48, 27, 1.35, JESTER), placed(62, 52, 1.2, JESTER)];
  return { index: wildStar(18, 20, 1.3), middle, plainMiddle };
}

/**
 * A wild card's star is in its index, which is all that shows of a card in the hand.
 * @param {Card} card
 * @param {boolean} wild
 */
function parts(card, wild) {
  const [rank, shape] = [card % 13, SUIT_SHAPES[suitOf(card)]];
  const suit = wild ? pip(shape, 17, 50, 0.8) + wildStar(17, 69, 0.95) : pip(shape, 17, 56, 1.15);
  const figure = rank >= 10 && bothWays(placed(59, 0, 1, courtFigure(rank - 10, isRed(card))));
  return {
    index: placed(7.5, 9, 0.97, rankMark(rank)) + suit,
    middle: figure || pips(rank, shape),
    plainMiddle: pip(shape, 72, 108, 2.1),
  };
}

/**
 * For cards that are shown small and overlapped: the index fills the left half.
 * @param {Card} card
 * @param {boolean} wild
 */
export function compactFace(card, wild) {
  if (card === JOKER) return PAPER + wildStar(29, 33, 2.1) + placed(30, 63, 1, JESTER);
  const [rank, shape] = [card % 13, SUIT_SHAPES[suitOf(card)]];
  if (wild) {
    const index = placed(15, 11, 1.35, rankMark(rank)) + pip(shape, 29, 75, 1.55);
    return PAPER + index + wildStar(29, 115, 1.9);
  }
  const index = PAPER + placed(12, 14, 1.65, rankMark(rank)) + pip(shape, 29, 102, 2.15);
  if (rank < 10) return index + pip(shape, 78, 68, 1.3);
  return index + placed(77, 76, 0.76, courtFigure(rank - 10, isRed(card)));
}
