// Sentences as each view may read them, with the red cards in red.

import { element, fill } from "../../../drawing/elements.js";
import { game } from "./game.js";

/** @import { Eyes, Sentence } from "./game.js" */

// After a suit, this keeps phones from drawing it as an emoji.
const AS_TEXT = "\ufe0e";

/**
 * @param {Sentence} sentence
 * @param {Eyes} eyes
 */
export function wording(sentence, eyes) {
  if (typeof sentence === "string") return sentence;
  if (eyes !== null) return sentence[eyes] ?? sentence.others;
  return sentence.all ?? sentence[Object.keys(sentence)[0]]; // a seat's number sorts first
}

/** @param {string} text */
export function coloured(text) {
  return text.split(/((?:10|[2-9AJQK])[♠♥♦♣])\ufe0e?/).map((part, index) => {
    if (index % 2 === 0) return part;
    return element("span", { class: /[♥♦]/.test(part) && "red-suit" }, part + AS_TEXT);
  });
}

/**
 * Words every turn under "Each hand in words" for these eyes.
 * @param {Eyes} eyes
 */
export function retellHands(eyes) {
  document.querySelectorAll("#in-words details").forEach((hand, number) => {
    const turns = game.hands[number].turns;
    hand.querySelectorAll(".turn").forEach((line, turn) => {
      fill(line, ...coloured(wording(turns[turn], eyes)));
    });
  });
}
