// The court cards and the jester, from the waist up, each about the line x = 0.

const INK = "#23263a";
const GOLD = "#f0b429";
const SKIN = "#ffe0c2";
const RED = "#d0262f";
const BLUE = "#23509e";
const GREEN = "#1c8a5a";
const PURPLE = "#6d2fb3";

/** @type {(colour: string, outline: string) => string} */
const patch = (colour, outline) => `<path fill="${colour}" d="${outline}"/>`;
/** @type {(colour: string, x: number, y: number, radius: number) => string} */
const bead = (colour, x, y, radius) =>
  `<circle fill="${colour}" cx="${x}" cy="${y}" r="${radius}"/>`;

const FACE =
  patch(SKIN, "M-10 22H10V33C10 41 5 45 0 45S-10 41-10 33Z") +
  bead(INK, -4.2, 30.5, 0.9) +
  bead(INK, 4.2, 30.5, 0.9) +
  patch("none", "M-7 27.5Q-4.5 26-2 27.5M7 27.5Q4.5 26 2 27.5M0 31L-1.2 35.5H.8");
const SMILE = patch("none", "M-3.5 39Q0 41.5 3.5 39");

/** @type {(cloth: string, front: string) => string} */
const robe = (cloth, front) =>
  patch(cloth, "M-26 70V60Q-26 47-10 44H10Q28 47 28 60V70Z") +
  patch(front, "M-10 44H10L7 70H-7Z") +
  patch(GOLD, "M-15 45.5L-10 44-6 70H-11ZM15 45.5L10 44 6 70H11Z") +
  patch("#fff", "M-18 56L-15.5 60-18 64-20.5 60ZM19 56L21.5 60 19 64 16.5 60Z");

/** @type {(cloth: string, front: string) => string} */
const king = (cloth, front) =>
  robe(cloth, front) +
  patch("#eceff4", "M-11 22C-16 30-13 36-17 42Q-13 47-8 44H8Q13 47 17 42C13 36 16 30 11 22Z") +
  FACE +
  patch("#eceff4", "M-10 34Q-6 39 0 36.5Q6 39 10 34C12 46 5 53 0 57C-5 53-12 46-10 34Z") +
  patch("none", "M-7 41Q-2 42 0 38.5Q2 42 7 41M-2 44H2") +
  patch(cloth, "M-11 18Q0 4 11 18Z") +
  patch(GOLD, "M-12 23L-16 8-7 15 0 6 7 15 16 8 12 23Z") +
  bead(cloth, 0, 18, 2) +
  bead(GOLD, -16, 8, 1.8) +
  bead(GOLD, 16, 8, 1.8);

/** @type {(cloth: string, front: string) => string} */
const queen = (cloth, front) =>
  robe(cloth, front) +
  patch("#7a4020", "M-10 19C-19 27-13 36-19 46Q-15 55-8 48H8Q15 55 19 46C13 36 19 27 10 19Z") +
  patch(SKIN, "M-4 42V46L-8 48Q0 60 8 48L4 46V42Z") +
  FACE +
  patch("#7a4020", "M-11 20H11V29Q3 26 0 22Q-3 26-11 29Z") +
  `<path fill="${RED}" stroke="none" d="M-3.5 39Q0 37.3 3.5 39Q0 43-3.5 39Z"/>` +
  patch(GOLD, "M-10 21L-13 12-5 16 0 9 5 16 13 12 10 21Q0 18-10 21Z") +
  bead("#fff", -13, 11, 2) +
  bead("#fff", 0, 8, 2) +
  bead("#fff", 13, 11, 2) +
  bead(GOLD, 0, 56, 2.4);

/** @type {(cloth: string, front: string) => string} */
const jack = (cloth, front) =>
  robe(cloth, front) +
  patch(GOLD, "M-11 22Q-15 32-15 39Q-12 43-7 40H7Q12 43 15 39Q15 32 11 22Z") +
  patch("#fff", "M-10 43L-8 52 0 47 8 52 10 43Z") +
  FACE +
  SMILE +
  patch("#fff", "M5 15Q11 3 26 7Q20 17 5 17Z") +
  patch(cloth, "M-12 22C-24 14-8 8 2 10S19 17 12 22Z") +
  patch(front, "M-12 20H12V24H-12Z") +
  bead(GOLD, 0, 56, 1.6) +
  bead(GOLD, 0, 63, 1.6);

/** @type {(shapes: string) => string} */
const outlined = (shapes) =>
  `<g stroke="${INK}" stroke-width=".9" stroke-linejoin="round" stroke-linecap="round">${shapes}</g>`;

/**
 * @param {number} court 0 for the jack, 1 for the queen, 2 for the king
 * @param {boolean} red
 */
export function courtFigure(court, red) {
  const figure = [jack, queen, king][court];
  return outlined(red ? figure(RED, BLUE) : figure(BLUE, RED));
}

export const JESTER = outlined(
  patch(PURPLE, "M-9 42L-23 55-10 54-9 66 0 57 9 66 10 54 23 55 9 42Z") +
    patch(GOLD, "M0 44L-10 54-9 66 0 57ZM0 44L10 54 23 55 9 42Z") +
    FACE +
    patch("#fff", "M-5.5 37.5Q0 39.5 5.5 37.5Q0 46-5.5 37.5Z") +
    patch(GREEN, "M-6 22Q-8 8 3 1Q3 10 7 22Z") +
    patch(PURPLE, "M-11 25Q-14 16-22 22C-22 6-4 6 0 23Z") +
    patch(RED, "M11 25Q14 16 22 22C22 6 4 6 0 23Z") +
    patch(GOLD, "M-11 22Q0 19 11 22V25.5Q0 22.5-11 25.5Z") +
    bead(GOLD, -22, 24, 2.6) +
    bead(GOLD, 22, 24, 2.6) +
    bead(GOLD, 3.5, 1, 2.6) +
    bead(RED, -9, 67, 2) +
    bead(RED, 9, 67, 2),
);
