// Buttons: the page's own, and those that stand for a scene's offers.

import { cardRow } from "../../../drawing/cards.js";
import { element } from "../../../drawing/elements.js";
import { boot } from "../link/boot.js";
import { hasIcon, icon } from "./icons.js";
import { prose } from "./prose.js";

/** @import { Child } from "../../../drawing/elements.js" */
/** @import { Action, Offer } from "../link/scene.js" */

// These are picked from a list, where other offers lead somewhere.
const ANSWERS = ["ChooseHand", "ChooseRules", "SortHand"];

/**
 * @param {string} name what it does, in any language
 * @param {string} look
 * @param {() => void} press
 * @param {Child[]} content
 */
export function button(name, look, press, ...content) {
  const made = element("button", { class: look, type: "button", "data-do": name }, ...content);
  made.onclick = press;
  return made;
}

/**
 * An icon alone.
 * @param {string} name
 * @param {string} spoken
 * @param {() => void} press
 */
export function tool(name, spoken, press) {
  const made = button(name, "tool", press, icon(name));
  made.setAttribute("aria-label", spoken);
  made.title = spoken;
  return made;
}

/**
 * @param {Offer} offer
 * @param {(offer: Offer) => void} choose
 * @param {"plain" | "pictured"} look
 */
export function offerButton(offer, choose, look = "pictured") {
  const picture = offer.chosen
    ? icon("chosen")
    : look === "pictured" && hasIcon(offer.name) && icon(offer.name);
  return control(
    offer,
    choose,
    offer.primary ? "button main" : "button",
    picture,
    prose(offer.label),
  );
}

/**
 * @param {Offer} offer
 * @param {(offer: Offer) => void} choose
 */
export function offerTool(offer, choose) {
  const made = tool(offer.name, `${offer.label}: ${offer.subject}`, () => choose(offer));
  made.dataset.subject = offer.subject;
  return made;
}

/**
 * A whole line, with room for the offer's note and cards.
 * @param {Offer} offer
 * @param {(offer: Offer) => void} choose
 */
export function offerRow(offer, choose) {
  const melds = offer.cards.map((cards) => cardRow(boot.drawn, cards));
  const text = element(
    "span",
    { class: "row-text" },
    element("b", {}, prose(offer.label)),
    offer.note && element("span", { class: "muted" }, prose(offer.note)),
    melds.length > 0 && element("span", { class: "card-groups" }, ...melds),
  );
  const isAnswer = ANSWERS.includes(offer.action.do);
  const tick = element("span", { class: "tick" }, offer.chosen && icon("chosen"));
  const isPictured = !isAnswer && hasIcon(offer.name);
  const picture = isPictured && element("span", { class: "row-icon" }, icon(offer.name));
  return control(offer, choose, "row", picture, text, isAnswer ? tick : icon("next"));
}

/**
 * Side by side if they are all short, and otherwise a line each.
 * @param {Offer[]} offers
 * @param {(offer: Offer) => void} choose
 */
export function offerList(offers, choose) {
  const detailed = offers.some((offer) => offer.note || offer.cards.length);
  const made = offers.map((offer) => (detailed ? offerRow : offerButton)(offer, choose));
  return element("div", { class: detailed ? "rows" : "buttons" }, ...made);
}

/**
 * @param {Offer} offer
 * @param {(offer: Offer) => void} choose
 * @param {string} look
 * @param {Child[]} content
 */
function control(offer, choose, look, ...content) {
  const made =
    offer.action.do === "OpenRecord"
      ? element("a", { class: look, "data-do": offer.name, ...link(offer.action) }, ...content)
      : button(offer.name, look, () => choose(offer), ...content);
  if (offer.subject) made.dataset.subject = offer.subject;
  if (offer.chosen) made.setAttribute("aria-current", "true");
  return made;
}

/** @param {Action} action */
function link({ game, form }) {
  if (form === "log") return { href: `/log?game=${game}`, download: true };
  return { href: `/replay?game=${game}${form === "review" ? "#review" : ""}`, target: "_blank" };
}
