// A page in place of the table: the lobby, the waiting room, or the end of a game.

import { button, offerButton } from "../controls/buttons.js";
import { keepingFocus } from "../controls/focus.js";
import { icon } from "../controls/icons.js";
import { arrange, element, fill, setText } from "../../../drawing/elements.js";
import { boot, label } from "../link/boot.js";
import { blockElement } from "../sheets/blocks.js";
import { fan, trophy } from "./emblems.js";

/** @import { Requests, Scene } from "../link/scene.js" */

// The menu's offers that the lobby also shows at its foot.
const WAYS_IN = ["tutorial", "join_by_code"];
/** @type {Partial<Record<Scene["place"], () => HTMLElement>>} */
const EMBLEMS = { lobby: fan, connecting: fan, game: fan, game_over: trophy, tutorial: trophy };

export class Room {
  /** @param {Requests} requests */
  constructor(requests) {
    this.requests = requests;
    /** Blocks that have not changed stay, so that no button is replaced under a finger. */
    this.blocks = /** @type {{source: string, shown: HTMLElement}[]} */ ([]);
    this.stepsShown = "";
    this.panel = element("div", { class: "blocks" });
    this.emblem = element("div", { class: "emblem" });
    this.others = element("div", { class: "buttons others" });
    this.scroller = element(
      "div",
      { class: "room", tabindex: 0 },
      this.emblem,
      element("div", { class: "floor" }, this.panel, this.others),
    );
    this.status = element("p", { class: "status", role: "status" });
    this.steps = element("div", { class: "buttons" });
    const dock = element("div", { class: "dock" }, this.status, this.steps);
    this.root = element("div", { class: "docked" }, this.scroller, dock);
  }

  /** @param {Scene} scene */
  draw({ room, status, steps, place, menu }) {
    if (this.root.dataset.room !== place) this.furnish(place, menu);
    this.root.classList.toggle("empty", !room);
    const spare = this.blocks;
    this.blocks = (room?.blocks ?? []).map((block) => {
      const source = JSON.stringify(block);
      const at = spare.findIndex((old) => old.source === source);
      return at < 0
        ? { source, shown: blockElement(block, this.requests) }
        : spare.splice(at, 1)[0];
    });
    setText(this.status, status.text);
    const redraw = () => {
      arrange(
        this.panel,
        this.blocks.map(({ shown }) => shown),
      );
      if (this.stepsShown === JSON.stringify(steps)) return;
      this.stepsShown = JSON.stringify(steps);
      fill(this.steps, ...steps.map((step) => offerButton(step, this.requests.choose)));
    };
    keepingFocus(this.root, redraw, this.scroller);
  }

  /**
   * What stands on the felt, above and below the page.
   * @private
   * @param {Scene["place"]} place
   * @param {Scene["menu"]} menu
   */
  furnish(place, menu) {
    const { requests } = this;
    this.root.dataset.room = place;
    this.scroller.scrollTop = 0;
    const open = () => requests.open("invite");
    const invite =
      boot.address && button("invite", "button", open, icon("invite"), label("invite"));
    const ways = place === "lobby" ? menu.filter((offer) => WAYS_IN.includes(offer.name)) : [];
    fill(this.emblem, EMBLEMS[place]?.());
    fill(
      this.others,
      ...ways.map((offer) => offerButton(offer, requests.choose)),
      place === "lobby" && invite,
    );
  }
}
