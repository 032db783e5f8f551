// One sheet at a time slides over the screen: a page, a question, the menu or the chat.
// It is no <dialog>, whose top layer would hide the chat and the cards in flight.

import { button, tool } from "../controls/buttons.js";
import { keepingFocus } from "../controls/focus.js";
import { prose, setProse } from "../controls/prose.js";
import { arrange, byId, element, fill } from "../../../drawing/elements.js";
import { label } from "../link/boot.js";

/**
 * @typedef {object} SheetView
 * @property {string} name
 * @property {string} title
 * @property {unknown} source it is drawn again only when this changes
 * @property {() => Element[]} body
 * @property {() => Element[]} [foot] what stays in view under the body
 * @property {boolean} [endFirst] its newest part is at the end
 * @property {() => void} close
 */

export class Sheet {
  constructor() {
    /** @type {SheetView | null} */
    this.view = null;
    /** @type {Element | null} */
    this.opener = null;
    this.title = element("h2", { id: "sheet-title" });
    this.status = button("to_table", "sheet-status", () => this.close());
    this.body = element("div", { class: "sheet-body", tabindex: 0 });
    this.foot = element("div", { class: "sheet-foot" });
    const closer = tool("close", label("close"), () => this.close());
    const head = element("div", { class: "sheet-head" }, this.title, closer);
    const dialog = { role: "dialog", "aria-modal": "true", "aria-labelledby": "sheet-title" };
    this.box = element("div", { class: "sheet", tabindex: -1, ...dialog });
    this.box.append(head, this.status, this.body, this.foot);
    this.shade = element("div", { class: "shade", hidden: true }, this.box);
    byId("sheets").append(this.shade);
    this.shade.addEventListener("click", (event) => event.target === this.shade && this.close());
    addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  close() {
    this.view?.close();
  }

  /**
   * @param {SheetView | null} view
   * @param {string} status what the table behind is waiting for, if it is waiting for the guest
   */
  draw(view, status) {
    const before = this.view;
    this.view = view && { ...view, source: JSON.stringify(view.source) };
    if (view && !before) this.opener = document.activeElement;
    this.shade.hidden = !view;
    byId("behind").inert = Boolean(view);
    setProse(this.status, status);
    this.status.hidden = !status;
    if (!view) {
      if (before && this.opener instanceof HTMLElement) this.opener.focus({ preventScroll: true });
      return;
    }
    const same = before?.name === view.name && before.title === view.title;
    if (same && before.source === this.view?.source) return;
    this.box.dataset.sheet = view.name;
    this.shade.classList.toggle("asking", view.name === "question");
    const [title, ...remarks] = view.title.split(" · ");
    fill(this.title, prose(title), ...remarks.map((it) => element("small", {}, ` ${it}`)));
    keepingFocus(this.box, () => {
      arrange(this.body, view.body());
      arrange(this.foot, view.foot?.() ?? []);
    });
    if (view.endFirst) this.body.scrollTop = this.body.scrollHeight;
    if (same) return;
    if (!view.endFirst) this.body.scrollTop = 0;
    const first = this.box.querySelector("[autofocus]");
    (first instanceof HTMLElement ? first : this.box).focus({ preventScroll: true });
  }
}
