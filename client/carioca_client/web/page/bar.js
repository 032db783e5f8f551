// The bar at the top: where we are, the contract, and the few things that are wanted often.

import { button, tool } from "./controls/buttons.js";
import { byId, element, setText } from "../../drawing/elements.js";
import { label } from "./link/boot.js";

/** @import { Requests, Scene } from "./link/scene.js" */

const SHORTCUTS = ["host", "hint", "scores", "say"];
const LONG_TITLE = 20;

export class Bar {
  /** @param {Requests} requests */
  constructor(requests) {
    /** @type {Scene["menu"]} */
    this.offers = [];
    this.title = element("h1");
    this.detail = element("p");
    this.unread = element("span", { class: "unread", "aria-hidden": "true", hidden: true });
    this.shortcuts = SHORTCUTS.map((name) =>
      tool(name, "", () => {
        const offer = this.offer(name);
        if (offer) requests.choose(offer);
      }),
    );
    this.shortcuts[SHORTCUTS.indexOf("say")].append(this.unread);
    const menu = tool("menu", label("menu"), () => requests.open("menu"));
    const explain = () => requests.send({ do: "OpenPage", name: "contract" });
    this.explainer = button("contract", "explainer", explain);
    this.explainer.setAttribute("aria-label", label("explain_contract"));
    const titles = element("div", { class: "bar-title" }, this.title, this.detail, this.explainer);
    byId("bar").append(menu, titles, ...this.shortcuts);
  }

  /** @param {Scene} scene */
  draw({ table, room, title, menu }) {
    this.offers = menu;
    const heading = table?.goal || room?.title || "Carioca";
    const hand = table && label("hand_number", { number: table.number, hands: table.hands });
    this.explainer.hidden = !table;
    setText(this.title, heading);
    this.title.classList.toggle("long", heading.length > LONG_TITLE);
    setText(this.detail, hand ?? (heading.includes(title) ? "" : title));
    this.shortcuts.forEach((shortcut, at) => {
      const offer = this.offer(SHORTCUTS[at]);
      // In play the bar has no room for the host's page, which is in the menu too.
      shortcut.hidden = !offer || (offer.name === "host" && Boolean(table));
      shortcut.title = offer?.label ?? "";
      shortcut.setAttribute("aria-label", shortcut.title);
    });
    byId("bar").hidden = false;
  }

  /** @param {number} count */
  showUnread(count) {
    this.unread.hidden = !count;
    this.unread.dataset.count = String(count);
  }

  /**
   * @private
   * @param {string} name
   */
  offer(name) {
    return this.offers.find((offer) => offer.name === name);
  }
}
