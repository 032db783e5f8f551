// The pictures that stand over a page.

import { cardElement } from "../../../drawing/cards.js";
import { drawing, element } from "../../../drawing/elements.js";
import { JOKER } from "../../../drawing/faces.js";

const FANNED = [0, 25, 50, 36, JOKER];
const CONFETTI = 24;
const CUP = `
  <path fill="none" stroke="#e0a520" stroke-width="5" d="M24 14H9Q8 36 30 39M76 14H91Q92 36 70 39"/>
  <path fill="#e0a520" d="M45 48H55V66H45ZM36 64H64V72H36Z"/>
  <path fill="#ffd45e" d="M23 5H77V20Q77 50 50 53Q23 50 23 20Z"/>
  <path fill="#fff6d6" d="M50 13L53.5 22.5 63 23 55.5 29 58 38.5 50 33 42 38.5 44.5 29 37 23 46.5 22.5Z"/>
  <path fill="#6b3f1d" d="M29 71H71V82H29Z"/>`;

export function fan() {
  return element("div", { class: "fan" }, ...FANNED.map((card) => cardElement(card)));
}

export function trophy() {
  const confetti = Array.from({ length: CONFETTI }, (_, number) => {
    const piece = element("span", { class: `confetti colour-${number % 6}` });
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.animationDelay = `${Math.random()}s`;
    return piece;
  });
  return element("div", { class: "trophy" }, drawing("0 0 100 84", CUP), ...confetti);
}
