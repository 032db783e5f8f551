// Taps, drags and keys on the table and the hand. A gesture plays only if it ends on its target,
// at the moment of the game in which it began.

import { allowDragging } from "./dragging.js";

/** @import { Place, Table } from "../../../drawing/table.js" */
/** @import { Drag } from "./dragging.js" */
/** @import { Hand, Held } from "./hand.js" */
/** @import { Play } from "./play.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
// A move that comes back later than this flies from the hand, and not from where it was let go.
const DROP_KEPT_MS = 1000;

export class Gestures {
  /**
   * @param {Table} table
   * @param {Hand} hand
   * @param {Play} play
   */
  constructor(table, hand, play) {
    this.table = table;
    this.hand = hand;
    this.play = play;
    /** Where each dragged card was let go, for it to fly on from there. */
    this.dropped = /** @type {WeakMap<Held, DOMRect>} */ (new WeakMap());
    /** Where the finger last came down, and at which moment of the game. */
    this.press = { x: NaN, y: NaN, moment: play.scene?.moment };
    const pressed = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) =>
      (this.press = { x, y, moment: play.scene?.moment });
    addEventListener("pointerdown", pressed, { capture: true });
    table.root.addEventListener("click", (event) => this.dropNearMiss(event), { capture: true });
    table.root.addEventListener("click", ({ target }) => {
      const tapped = /** @type {Element} */ (target);
      if (tapped.isConnected && !tapped.closest(".prompt")) play.tap(placeOf(tapped));
    });
    hand.root.addEventListener("click", ({ target }) => {
      const held = hand.at(target);
      if (held) play.toggle(held);
      table.root.querySelector(".meld.lit")?.scrollIntoView({ block: "nearest" });
    });
    hand.root.addEventListener("keydown", (event) => this.onKey(event));
    allowDragging(hand.root, (target) => this.dragFromHand(hand.at(target)));
    allowDragging(table.stock, () => this.dragFromPile("stock"));
    allowDragging(table.pile, () => this.dragFromPile("pile"));
  }

  /**
   * Phones move a tap to the nearest button. Here it counts only if the finger itself was on it.
   * @private
   * @param {MouseEvent} event
   */
  dropNearMiss(event) {
    const { x, y } = this.press;
    this.press.x = NaN;
    const control = /** @type {Element} */ (event.target).closest("button");
    const byPointer = event.detail > 0 && !Number.isNaN(x);
    if (!control || !byPointer) return;
    if (this.movedOn() || !control.contains(document.elementFromPoint(x, y)))
      event.stopPropagation();
  }

  /** Whether the game has gone on since the finger came down. @private */
  movedOn() {
    return this.press.moment !== this.play.scene?.moment;
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  onKey({ key, shiftKey, target }) {
    const { hand, play } = this;
    const held = hand.at(target);
    if (key === "Escape") play.chooseCards(false);
    if (key === "ArrowUp") {
      const targets = [".lit", '[data-do="draw"]'].map((it) => this.table.root.querySelector(it));
      /** @type {HTMLElement} */ (targets[0] ?? targets[1]).focus();
    }
    if (!held || !(key in ARROWS)) return;
    const to = (hand.held.indexOf(held) + ARROWS[key] + hand.held.length) % hand.held.length;
    if (!shiftKey) return hand.held[to].button.focus();
    hand.move(held, to);
    play.arrange(hand.held);
  }

  /**
   * @private
   * @param {Held | undefined} held
   * @returns {Drag | null}
   */
  dragFromHand(held) {
    if (!held) return null;
    const { hand, play } = this;
    const start = hand.held.indexOf(held);
    /** @param {number} slot */
    const moveTo = (slot) => {
      if (hand.held.includes(held) && hand.held.indexOf(held) !== slot) hand.move(held, slot);
    };
    const putBack = () => {
      this.aim(null);
      moveTo(start);
    };
    const cancel = () => {
      putBack();
      if (!play.choosing) play.chooseCards(false);
    };
    play.pick(held);
    return {
      face: held.face,
      cancel,
      over: (x, y) => {
        const inHand = this.inHand(y);
        this.aim(inHand ? null : placeAt(x, y));
        moveTo(inHand ? hand.slotNear(x, y) : start);
      },
      drop: (x, y) => {
        if (!this.inHand(y)) {
          const place = placeAt(x, y);
          if (!place || place === "stock" || this.movedOn()) return cancel();
          const { offsetWidth: width, offsetHeight: height } = held.face;
          this.dropped.set(held, new DOMRect(x - width / 2, y - width * 1.1, width, height));
          setTimeout(() => this.dropped.delete(held), DROP_KEPT_MS);
          putBack();
          if (play.card === held.card) play.tap(place);
          return;
        }
        const slot = hand.slotNear(x, y);
        if (slot === start) return;
        moveTo(slot);
        play.arrange(hand.held);
        if (!play.choosing) play.chooseCards(false);
      },
    };
  }

  /**
   * @private
   * @param {"stock" | "pile"} pile
   * @returns {Drag | null}
   */
  dragFromPile(pile) {
    const face = [...this.table[pile].querySelectorAll(".card")].at(-1);
    if (!(face instanceof HTMLElement) || !this.play.scene?.hand) return null;
    const { root } = this.hand;
    const cancel = () => root.classList.remove("aimed");
    /** @type {(x: number, y: number) => boolean} */
    const hasArrived = (x, y) => {
      const { left, right, top } = root.getBoundingClientRect();
      const carriedFar = y - this.press.y > face.offsetWidth;
      return carriedFar && y > top && y < innerHeight && x > left && x < right;
    };
    return {
      face,
      cancel,
      over: (x, y) => root.classList.toggle("aimed", hasArrived(x, y)),
      drop: (x, y) => {
        cancel();
        if (!hasArrived(x, y) || this.movedOn()) return;
        this.play.chooseCards(false);
        this.play.tap(pile);
      },
    };
  }

  /**
   * @private
   * @param {number} y
   */
  inHand(y) {
    return y > this.table.root.getBoundingClientRect().bottom;
  }

  /**
   * @private
   * @param {Place | null} place
   */
  aim(place) {
    this.table.root.querySelector(".aimed")?.classList.remove("aimed");
    if (place) this.table.place(place)?.classList.add("aimed");
  }
}

/** @param {Element | null} target */
function placeOf(target) {
  const place = target?.closest(".table [data-place]")?.getAttribute("data-place");
  return /** @type {Place | null} */ (place ?? null);
}

/** @type {(x: number, y: number) => Place | null} */
const placeAt = (x, y) => placeOf(document.elementFromPoint(x, y));
