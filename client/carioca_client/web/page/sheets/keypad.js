// The scorepad's keypad: tap the cards left in a hand, and one more tap writes their sum.

import { button } from "../controls/buttons.js";
import { keepingFocus } from "../controls/focus.js";
import { worded } from "../../../drawing/cards.js";
import { element, fill, setText } from "../../../drawing/elements.js";

/** @import { Requests } from "../link/scene.js" */
/** @import { Keypad, KeypadKey, KeypadPlayer } from "../link/seam.js" */

const MOST_CARDS = 40;
const KEYPADS_KEPT = 4;

/**
 * Each keypad's element lasts, so that a figure from another phone takes away no tap or focus.
 * @type {Map<string, KeypadView>}
 */
const views = new Map();

/**
 * @param {Keypad} block
 * @param {Requests} requests
 */
export function keypadElement(block, requests) {
  const view = views.get(block.name) ?? new KeypadView(block, requests);
  views.delete(block.name);
  views.set(block.name, view);
  for (const name of [...views.keys()].slice(0, -KEYPADS_KEPT)) views.delete(name);
  view.update(block);
  return view.root;
}

class KeypadView {
  /**
   * @param {Keypad} block
   * @param {Requests} requests
   */
  constructor(block, requests) {
    this.block = block;
    this.requests = requests;
    /** The player as they were when chosen or first tapped for. Null follows the block's choice. */
    this.chosen = /** @type {KeypadPlayer | null} */ (null);
    this.tapped = /** @type {KeypadKey[]} */ ([]);
    this.sent = false;
    this.keysShown = "";
    this.players = element("div", { class: "keypad-players" });
    this.display = element("p", { class: "keypad-display", role: "status" });
    this.keys = element("div", { class: "keypad-keys" });
    this.number = element("input", { inputmode: "numeric", maxlength: 4, autocomplete: "off" });
    this.number.oninput = () => this.change([], this.number.value.replace(/\D/g, ""));
    this.write = element("button", { class: "button main", "data-do": "write_points" });
    this.waysOut = element("div", { class: "keypad-out" });
    const last = element("div", { class: "keypad-last" }, this.number, this.waysOut, this.write);
    this.root = element("form", { class: "keypad" }, this.players, this.display, this.keys, last);
    this.root.onsubmit = (event) => {
      event.preventDefault();
      if (this.hasFigure) this.send(this.number.value);
    };
  }

  get player() {
    return this.chosen ?? this.block.players[this.block.first];
  }

  get hasFigure() {
    return this.tapped.length > 0 || this.number.value !== "";
  }

  /** @param {Keypad} block */
  update(block) {
    this.block = block;
    const now = block.players.find((player) => player.name === this.chosen?.name);
    const wasWritten = now?.written !== this.chosen?.written && (this.sent || !this.hasFigure);
    if (!now || wasWritten) this.choose(null);
    this.number.placeholder = block.number_label;
    this.number.setAttribute("aria-label", block.number_label);
    const source = JSON.stringify([block.keys, block.ways_out]);
    if (source !== this.keysShown) this.makeKeys();
    this.keysShown = source;
    this.draw();
  }

  /** @private */
  makeKeys() {
    const { keys, ways_out, erase_label } = this.block;
    /**
     * @param {string} spoken
     * @param {HTMLElement} made
     */
    const repeatable = (spoken, made) => {
      made.setAttribute("aria-label", spoken);
      made.dataset.repeats = ""; // two kings are two quick taps on one spot
      return made;
    };
    const cards = keys.map((key) => {
      const press = () => this.change([...this.tapped, key].slice(0, MOST_CARDS), "");
      const cost = key.label !== String(key.points) && element("small", {}, String(key.points));
      const made = button("card_key", "keypad-key", press, element("b", {}, key.label), " ", cost);
      made.dataset.subject = key.label;
      return repeatable(cost ? `${made.textContent}, ${key.spoken}` : key.label, made);
    });
    const erase = () => this.change(this.tapped.slice(0, -1), this.number.value.slice(0, -1));
    fill(this.keys, ...cards, repeatable(erase_label, button("erase", "button", erase, "⌫")));
    const ways = ways_out.map(([label, text]) => {
      const made = button("went_out", "button", () => this.send(text), label);
      made.dataset.subject = text;
      return made;
    });
    fill(this.waysOut, ...ways);
  }

  /**
   * @private
   * @param {KeypadPlayer | null} player
   */
  choose(player) {
    // Cards tapped under the wrong name go along to the right one.
    if (!player || this.sent) [this.tapped, this.number.value] = [[], ""];
    [this.chosen, this.sent] = [player, false];
  }

  /**
   * @private
   * @param {KeypadKey[]} tapped
   * @param {string} number
   */
  change(tapped, number) {
    [this.chosen, this.tapped, this.number.value, this.sent] = [this.player, tapped, number, false];
    this.draw();
  }

  /**
   * @private
   * @param {string} text
   */
  send(text) {
    [this.chosen, this.sent] = [this.player, true];
    const cards = this.tapped.map((key) => key.card);
    void this.requests.send({ ...this.player.action, text, cards });
  }

  /** @private */
  draw() {
    const { block, player, tapped } = this;
    const chips = block.players.map((each) => {
      const press = () => {
        this.choose(each);
        this.draw();
      };
      const figure = each.written && element("b", {}, each.written);
      const made = button(
        "for_player",
        "keypad-player",
        press,
        element("span", {}, each.name),
        figure,
      );
      made.dataset.subject = each.name;
      made.setAttribute("aria-pressed", String(each.name === player.name));
      return made;
    });
    keepingFocus(this.players, () => fill(this.players, ...chips), this.players);
    setText(this.display, tapped.map((key) => key.label).join(" ") || player.prompt);
    this.display.classList.toggle("tapped", tapped.length > 0);
    const points = this.number.value || tapped.reduce((sum, key) => sum + key.points, 0);
    setText(this.write, worded(block.write_label, { points, name: player.name }));
    this.write.hidden = !this.hasFigure;
    this.waysOut.hidden = this.hasFigure;
  }
}
