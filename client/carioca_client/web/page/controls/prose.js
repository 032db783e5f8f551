// Sentences in which the cards look like cards.

import { element, fill } from "../../../drawing/elements.js";
import { boot } from "../link/boot.js";

const SUITS = "♠♥♦♣";
const CARDS = /((?:\b(?:10|[2-9AJQK]))?[♠♥♦♣]|\bJK\b)/;
// Without this, phones draw a suit as an emoji, in a colour of their own.
const AS_TEXT = "\ufe0e";

/** @param {string} text */
export function prose(text) {
  const parts = text.split(CARDS).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part === "JK") return element("span", { class: "named-card joker" }, boot.drawn.joker);
    const look = `named-card suit-${SUITS.indexOf(part.slice(-1))}`;
    return element("span", { class: look }, part + AS_TEXT);
  });
  return element("span", {}, ...parts);
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {Element} target
 * @param {string} text
 */
export function setProse(target, text) {
  if (shown.get(target) === text) return;
  shown.set(target, text);
  fill(target, text && prose(text));
}
