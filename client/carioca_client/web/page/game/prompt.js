// Beside the piles: what the table is waiting for, and the buttons for what is not done by a tap.

import { button, offerButton } from "../controls/buttons.js";
import { keepingFocus } from "../controls/focus.js";
import { prose, setProse } from "../controls/prose.js";
import { element, fill } from "../../../drawing/elements.js";
import { label } from "../link/boot.js";
import { Clock } from "./clock.js";

/** @import { Decision, Offer, Requests, Scene } from "../link/scene.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Play } from "./play.js" */

/**
 * @param {Decision | null} decision
 * @param {string} name
 */
const named = (decision, name) => (decision?.moves ?? []).filter((move) => move.name === name);

export class Prompt {
  /**
   * @param {Play} play
   * @param {Requests} requests
   * @param {Hand} hand
   */
  constructor(play, requests, hand) {
    this.play = play;
    this.requests = requests;
    this.hand = hand;
    this.shown = "";
    this.status = element("p", { class: "status", role: "status" });
    this.latest = element("p", { class: "latest" });
    this.clock = new Clock();
    this.buttons = element("div", { class: "buttons" });
    const parts = [this.status, this.latest, this.clock.root, this.buttons];
    this.root = element("div", { class: "prompt" }, ...parts);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { play } = this;
    const { decision, steps, moment } = scene;
    const status = scene.place === "tutorial" ? "" : scene.status.text;
    setProse(this.status, play.choosing ? label("choose_cards_now") : status);
    const source = JSON.stringify([
      decision,
      steps,
      decision && moment,
      play.choosing,
      play.picked.map((it) => it.card),
    ]);
    if (source !== this.shown) {
      this.shown = source;
      const made =
        steps.length || !decision
          ? steps.map((it) => this.offer(it))
          : this.moveButtons(decision, scene);
      // An advised discard is pointed at in the hand, since this button may be another card's.
      const advised = decision?.advice?.name;
      for (const each of made) {
        each.classList.toggle("advised", each.dataset.do === advised && advised !== "discard");
      }
      const tabStop = this.hand.held.find((held) => held.button.tabIndex === 0);
      keepingFocus(this.buttons, () => fill(this.buttons, ...made), tabStop?.button ?? null);
    }
    for (const each of this.buttons.children) {
      if (play.surprised) each.setAttribute("aria-disabled", "true");
      else each.removeAttribute("aria-disabled");
    }
    const quiet = !this.buttons.children.length && decision?.phase !== "play";
    setProse(this.latest, quiet && !status.includes(scene.latest) ? scene.latest : "");
  }

  /**
   * @private
   * @param {Decision} decision
   * @param {Scene} scene
   */
  moveButtons(decision, { hand, table }) {
    const { play, requests } = this;
    const layDowns = named(decision, "lay_down");
    if (play.choosing) return this.choosingButtons(layDowns.length > 1);
    const buys = named(decision, "buy");
    if (decision.phase === "buy") {
      return [...named(decision, "pass"), ...buys].map((it) => this.offer(it));
    }
    if (decision.phase === "draw") {
      // Where one may buy on one's own turn, that must not be the only button in sight.
      const dearer = buys.map((buy) => ({ ...buy, label: label("buy_instead") }));
      const offers = buys.length ? [...named(decision, "take"), ...dearer] : [];
      return offers.map((it) => this.offer(it));
    }
    if (play.card !== null) {
      const discard = named(decision, "discard").find((move) => move.card === play.card);
      const hasBetterUse = decision.moves.some((it) => it.card === play.card && it.meld !== null);
      const look = hasBetterUse ? "button" : "button main";
      return discard ? [button("discard", look, () => play.tap("pile"), prose(discard.label))] : [];
    }
    const choose = button(
      "choose_cards",
      "button",
      () => play.chooseCards(true),
      label("choose_cards"),
    );
    if (layDowns.length) {
      const advised = decision.advice?.name === "lay_down" ? decision.advice : null;
      const severalContracts = layDowns.length > 1 && table?.contracts.length !== 1 && !advised;
      const layDown = () =>
        severalContracts ? this.showLayDowns() : requests.choose(advised ?? layDowns[0]);
      return [button("lay_down", "button main", layDown, label("lay_down")), choose];
    }
    const [newMeld] = named(decision, "new_meld");
    if (newMeld) return [this.offer({ ...newMeld, primary: true }), choose];
    // Where the table's aids are off, nothing says whether the hand is ready.
    if (decision.may_lay_down && !hand?.need) return [choose];
    return named(decision, "lay_off_all").map((it) => this.offer({ ...it, primary: true }));
  }

  /**
   * Cancel takes the place of the button that began the choosing, so a second tap plays nothing.
   * @private
   * @param {boolean} suggestions
   */
  choosingButtons(suggestions) {
    const { play } = this;
    const cancel = button("cancel", "button", () => play.chooseCards(false), label("cancel"));
    const count = play.picked.length;
    if (count) {
      const chosen = label("lay_down_chosen", { count });
      return [button("lay_down_chosen", "button main", () => play.layDownChosen(), chosen), cancel];
    }
    const ways = button("lay_downs", "button", () => this.showLayDowns(), label("lay_downs"));
    return [suggestions ? ways : element("span"), cancel];
  }

  /** @private */
  showLayDowns() {
    this.requests.pickFrom("lay_downs", label("which_lay_down"), ({ decision }) =>
      named(decision, "lay_down"),
    );
  }

  /**
   * @private
   * @param {Offer} offer
   */
  offer(offer) {
    return offerButton(offer, () => this.play.surprised || this.requests.choose(offer), "plain");
  }
}
