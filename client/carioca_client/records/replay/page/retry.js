// The review: whose is shown, and trying a move again. Every choice comes already judged.

import { cardElement, cardName } from "../../../drawing/cards.js";
import { byId, element, fill } from "../../../drawing/elements.js";
import { game } from "./game.js";
import { coloured } from "./sentences.js";

/** @import { Choice, Eyes, Retry } from "./game.js" */

/**
 * A review names its player's cards, so one player's view hides the others'.
 * @param {Eyes} eyes
 */
export function showReviews(eyes) {
  const titles = [...document.querySelectorAll("#review [data-seat]")];
  const others = titles.filter((it) => eyes !== null && it.getAttribute("data-seat") !== `${eyes}`);
  for (const title of titles)
    title.parentElement?.toggleAttribute("hidden", others.includes(title));
  document.getElementById("others-hidden")?.toggleAttribute("hidden", !others.length);
}

/** @param {Retry} retry */
export function offerChoices({ question, answer, choices }) {
  fill(byId("question"), ...coloured(question));
  fill(byId("other-moves"), ...choices.filter((it) => it.discard === null).map(choiceButton));
  fill(byId("discards"), ...choices.filter((it) => it.discard !== null).map(choiceButton));
  respond(byId("response").dataset[byId("discards").children.length ? "discards" : "moves"] ?? "");
  byId("answer").onclick = () => respond(answer, "answer");
}

/** @param {Choice} choice */
function choiceButton({ label, discard, good, verdict }) {
  const button = element("button", { type: "button" }, ...coloured(label));
  if (discard !== null) {
    const wild = game.wild.includes(discard);
    button.setAttribute("aria-label", cardName(game.words, discard, wild));
    fill(button, cardElement(discard, { wild }));
  }
  button.onclick = () => {
    button.className = good ? "good" : "poor";
    respond(verdict, button.className);
  };
  return button;
}

/**
 * @param {string} text
 * @param {string} look
 */
function respond(text, look = "") {
  byId("response").className = look;
  fill(byId("response"), element("span", {}, ...coloured(text)));
  if (look) byId("retry").scrollIntoView({ block: "nearest" });
}
