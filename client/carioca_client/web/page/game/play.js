// Which cards the guest has picked, and the action that a tap on the table then asks for.
// Whether it is allowed is the presenter's to say.

import { toast } from "../controls/toasts.js";
import { label } from "../link/boot.js";

/** @import { Place } from "../../../drawing/table.js" */
/** @import { Action, Requests, Scene } from "../link/scene.js" */
/** @import { Held } from "./hand.js" */

// A buy or a vote that appears under a finger already on its way must not be answered by it.
const SURPRISE_MS = 500;

export class Play {
  /**
   * @param {Requests} requests
   * @param {() => void} onChange
   */
  constructor(requests, onChange) {
    this.requests = requests;
    this.onChange = onChange;
    /** @type {Scene | null} */
    this.scene = null;
    /** @type {Held[]} */
    this.picked = [];
    /** Cards that are on their way to the table. @type {Held[]} */
    this.sent = [];
    /** Picking the cards of a lay-down, rather than one card. */
    this.choosing = false;
    /** A buy or a vote has only just been put to the guest. */
    this.surprised = false;
    this.surpriseTimer = 0;
  }

  /** The one card that is picked to be played. */
  get card() {
    return this.choosing ? null : (this.picked[0]?.card ?? null);
  }

  /**
   * Keeps of the guest's picks only what still holds in a new scene.
   * @param {Scene} scene
   * @param {Held[]} held
   */
  follow(scene, held) {
    const turnBegins = scene.decision && !this.scene?.decision;
    if (scene.moment !== this.scene?.moment || scene.question || scene.reply) this.sent = [];
    if (buyOrVoteIn(scene) && buyOrVoteIn(scene) !== buyOrVoteIn(this.scene)) this.surprise();
    this.scene = scene;
    // A card that was picked while waiting must not be one tap from the discards.
    this.picked = turnBegins ? [] : this.picked.filter((each) => held.includes(each));
    if (this.choosing && !scene.decision?.may_lay_down) this.unpick();
  }

  /** @param {Held} held */
  toggle(held) {
    const others = this.choosing ? this.picked.filter((each) => each !== held) : [];
    this.picked = this.picked.includes(held) ? others : [...others, held];
    this.onChange();
  }

  /** @param {Held} held */
  pick(held) {
    if (!this.picked.includes(held)) this.toggle(held);
  }

  /** @param {boolean} choosing */
  chooseCards(choosing) {
    this.choosing = choosing;
    if (!choosing) this.picked = [];
    this.onChange();
  }

  /** @param {Place | null} place */
  tap(place) {
    if (this.choosing || this.surprised) return;
    const { card, picked } = this;
    if (place === "stock" || (place === "pile" && card === null)) {
      this.attempt({ do: "TryPile", pile: place === "stock" ? "stock" : "discards" }, []);
    } else if (card === null) {
      if (place?.startsWith("meld-") && this.scene?.hand) toast("news", label("pick_first"));
    } else if (place === "pile") {
      this.attempt({ do: "TryDiscard", card }, picked);
    } else if (place?.startsWith("meld-")) {
      this.attempt({ do: "TryMeld", card, meld: Number(place.slice("meld-".length)) }, picked);
    } else {
      const atOwnSeat = place === `seat-${this.scene?.table?.me}`;
      this.chooseCards(atOwnSeat && Boolean(this.scene?.decision?.may_lay_down));
    }
  }

  /** The cards stay picked, so that a refusal can be mended with a tap or two. */
  layDownChosen() {
    const cards = this.picked.map((held) => held.card);
    this.requests.send({ do: "TryLayDown", cards, moment: this.scene?.moment });
  }

  /** @param {Held[]} order */
  arrange(order) {
    this.requests.send({ do: "ArrangeHand", cards: order.map((held) => held.card) });
  }

  /**
   * @private
   * @param {Action} action
   * @param {Held[]} cards
   */
  attempt(action, cards) {
    this.sent = cards;
    this.unpick();
    this.requests.send({ ...action, moment: this.scene?.moment });
    this.onChange();
  }

  /** @private */
  surprise() {
    this.surprised = true;
    clearTimeout(this.surpriseTimer);
    this.surpriseTimer = setTimeout(() => {
      this.surprised = false;
      this.onChange();
    }, SURPRISE_MS);
  }

  /** @private */
  unpick() {
    this.picked = [];
    this.choosing = false;
  }
}

/**
 * What tells one buy or vote from the next, or "" if the scene asks neither.
 * @param {Scene | null} scene
 */
function buyOrVoteIn(scene) {
  const ballot = scene?.steps.find((step) => step.action.do === "CastVote");
  if (ballot) return JSON.stringify(ballot.action);
  return scene?.decision?.phase === "buy" ? scene.moment : "";
}
