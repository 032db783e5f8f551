import { icon } from "../controls/icons.js";
import { element } from "../../../drawing/elements.js";
import { label } from "../link/boot.js";

/** @import { ChatLine, Offer, Requests } from "../link/scene.js" */

/** @param {ChatLine} line */
export function speaker({ name, spectator }) {
  // A name may be written right to left, which must not turn round what follows it.
  return element("b", {}, element("bdi", {}, spectator ? label("spectator", { name }) : name));
}

/** @param {ChatLine[]} chat */
export function chatLines(chat) {
  if (!chat.length) return element("p", { class: "muted" }, label("no_chat"));
  const lines = chat.map((line) =>
    element("li", { class: line.mine && "mine" }, speaker(line), element("bdi", {}, line.text)),
  );
  return element("ul", { class: "chat" }, ...lines);
}

/**
 * @param {Offer} say
 * @param {Requests} requests
 */
export function chatForm(say, requests) {
  const text = element("input", {
    name: "text",
    "aria-label": label("message"),
    placeholder: label("message"),
    maxlength: say.blanks[0]?.longest,
    autocomplete: "off",
    enterkeyhint: "send",
    autofocus: matchMedia("(hover: hover)").matches,
  });
  const sending = { class: "button main", "data-do": "submit", "aria-label": label("send") };
  const form = element("form", { class: "say" }, text, element("button", sending, icon("send")));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (text.value.trim()) requests.send({ ...say.action, text: text.value });
    text.value = "";
  };
  return form;
}
