// An offer with blanks, as a small form.

import { element, setText } from "../../../drawing/elements.js";

/** @import { Blank, Offer } from "../link/scene.js" */

/**
 * @param {Offer} offer
 * @param {Record<string, string>} typed what the blanks start with, in place of their own values
 * @param {(values: Record<string, FormDataEntryValue>) => void} submit
 */
export function offerForm(offer, typed, submit) {
  const confirm = element("button", { class: "button main", "data-do": "submit" }, offer.label);
  const note = offer.note && element("p", { class: "muted" }, offer.note);
  const fields = offer.blanks.map((it) => field({ ...it, value: typed[it.name] ?? it.value }));
  const form = element("form", { class: "form" }, note, ...fields, confirm);
  if (offer.blanks.length === 1) form.querySelector("input")?.setAttribute("autofocus", "");
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(form)));
  };
  return form;
}

/** @param {Blank} blank */
function field({ name, label, value, choices, notes, longest }) {
  if (!choices.length) {
    const input = element("input", { name, value, maxlength: longest, autocomplete: "off" });
    return element("label", { class: "field" }, label, input);
  }
  const options = choices.map(([choice, text]) =>
    element("option", { value: choice || true, selected: choice === value }, text),
  );
  const select = element("select", { name }, ...options);
  const note = element("span", { class: "muted" });
  const describe = () => setText(note, notes[select.selectedIndex] ?? "");
  select.onchange = describe;
  describe();
  return element("label", { class: "field" }, label, select, notes.length > 0 && note);
}
