// The guest's own cards. Each is a lasting button, which slides to wherever it belongs.

import { cardElement, cardName, markDrawn } from "../../../drawing/cards.js";
import { arrange, element } from "../../../drawing/elements.js";
import { motionWanted } from "../../../drawing/flights.js";
import { boot, label } from "../link/boot.js";
import { layHand } from "./hand_layout.js";

/** @import { Card } from "../../../drawing/faces.js" */
/** @import { Slot, Space } from "./hand_layout.js" */
/** @typedef {{card: Card, wild: boolean, button: HTMLElement, face: HTMLElement, slide?: Animation}} Held */

const SLIDE = { duration: 220, easing: "ease-out" };
const SMALL_HAND = 6;
const DRAWN_IN_A_TURN = 2;

export class Hand {
  constructor() {
    /** @type {Held[]} */
    this.held = [];
    /** How many cards each group has. @type {number[]} */
    this.groups = [];
    /** @type {Slot[]} */
    this.slots = [];
    /** What the last drawing added. @type {Held[]} */
    this.added = [];
    /** What that drawing removed, and from where. @type {{held: Held, box: DOMRect}[]} */
    this.removed = [];
    /** A small hand gives its second row to the table, and a draw does not take it back. */
    this.small = false;
    /** An unseen card, by which CSS tells the size. */
    this.gauge = element("span", { class: "card gauge" });
    this.cards = element("div", { role: "toolbar", "aria-label": label("hand") });
    this.root = element("div", { class: "hand" }, this.gauge, this.cards);
    this.cards.addEventListener("focusin", (event) => this.makeTabStop(this.at(event.target)));
    /** Kept between drawings, since measuring lays the page out. @type {Space | null} */
    this.space = null;
    const measureAgain = () => {
      this.space = null;
      this.place(false);
    };
    addEventListener("resize", measureAgain);
    addEventListener("switched", measureAgain);
  }

  /** @param {boolean} spreading whether the table can spare the hand another row */
  spread(spreading) {
    if (spreading !== this.root.classList.contains("spread")) this.space = null;
    this.root.classList.toggle("spread", spreading);
  }

  /** @param {EventTarget | null} target */
  at(target) {
    return this.held.find((each) => each.button.contains(/** @type {Node} */ (target)));
  }

  /**
   * @param {Card[][]} groups
   * @param {Card[]} wild
   * @param {Card[]} drawn
   * @param {Held[]} played of twins, these are the ones to go
   */
  draw(groups, wild, drawn, played) {
    const cards = groups.flat();
    const spare = [...this.held].sort((a, b) => +played.includes(a) - +played.includes(b));
    const kept = cards.map((card) => {
      const at = spare.findIndex((each) => each.card === card && each.wild === wild.includes(card));
      return at < 0 ? null : spare.splice(at, 1)[0];
    });
    this.removed = spare.map((held) => ({ held, box: held.face.getBoundingClientRect() }));
    const held = cards.map((card, at) => kept[at] ?? newHeld(card, wild.includes(card)));
    this.added = held.filter((_, at) => !kept[at]);
    this.small = cards.length <= SMALL_HAND + (this.small ? DRAWN_IN_A_TURN : 0);
    this.groups = groups.map((group) => group.length);
    markDrawn(
      held.map((each) => each.face),
      cards,
      drawn,
    );
    this.reorder(held);
  }

  /** So that a new deal keeps no element of the last hand, and all its cards fly in. */
  clear() {
    this.draw([], [], [], []);
  }

  /**
   * Puts a card in another's slot, and shifts those between.
   * @param {Held} moved
   * @param {number} to
   */
  move(moved, to) {
    const others = this.held.filter((each) => each !== moved);
    this.reorder([...others.slice(0, to), moved, ...others.slice(to)]);
  }

  /**
   * The slot nearest to a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  slotNear(x, y) {
    const { left, top } = this.root.getBoundingClientRect();
    const distances = this.slots.map((slot) =>
      Math.hypot(left + slot.x + slot.width / 2 - x, (top + slot.y + slot.height / 2 - y) * 3),
    );
    return distances.indexOf(Math.min(...distances));
  }

  /**
   * @private
   * @param {Held[]} held
   */
  reorder(held) {
    const focused = this.at(document.activeElement);
    const focusedAt = focused ? this.held.indexOf(focused) : 0;
    this.held = held;
    arrange(
      this.cards,
      held.map((each) => each.button),
    );
    const stop = focused && held.includes(focused) ? focused : (held[focusedAt] ?? held.at(-1));
    this.makeTabStop(stop);
    if (focused && stop?.button !== document.activeElement)
      stop?.button.focus({ preventScroll: true });
    this.place(motionWanted());
  }

  /**
   * @private
   * @param {Held | undefined} stop
   */
  makeTabStop(stop) {
    for (const each of this.held) {
      const index = each === stop ? 0 : -1;
      if (each.button.tabIndex !== index) each.button.tabIndex = index;
    }
  }

  /**
   * @private
   * @returns {Space | null} null while the hand is not shown
   */
  measure() {
    const card = this.gauge.offsetWidth;
    const style = getComputedStyle(this.root);
    const [rows, mostRows, index] = ["--rows", "--most-rows", "--index"].map((name) =>
      Number(style.getPropertyValue(name)),
    );
    return card ? { width: this.root.clientWidth, card, rows, mostRows, index } : null;
  }

  /**
   * @private
   * @param {boolean} sliding
   */
  place(sliding) {
    this.space ??= this.measure();
    if (!this.space) return;
    const space = this.small ? { ...this.space, rows: 1, mostRows: 1 } : this.space;
    const { slots, height } = layHand(this.groups, space);
    this.slots = slots;
    this.root.style.height = `${height}px`;
    this.held.forEach((held, at) => {
      const [{ button }, slot] = [held, slots[at]];
      const [from, to] = [button.style.transform, `translate(${slot.x}px, ${slot.y}px)`];
      Object.assign(button.style, {
        transform: to,
        width: `${slot.width}px`,
        height: `${slot.height}px`,
      });
      if (!sliding || !from || from === button.style.transform) return;
      // Two slides at once would both be run by the page's own thread.
      held.slide?.cancel();
      held.slide = button.animate({ transform: [from, to] }, SLIDE);
    });
  }
}

/**
 * @param {Card} card
 * @param {boolean} wild
 * @returns {Held}
 */
function newHeld(card, wild) {
  const face = cardElement(card, { wild });
  const name = cardName(boot.drawn, card, wild);
  const attributes = { "data-do": "pick", "data-card": card, "aria-pressed": "false" };
  return {
    card,
    wild,
    face,
    button: element("button", { ...attributes, "aria-label": name, tabindex: -1 }, face),
  };
}
