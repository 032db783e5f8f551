// The screen of a hand in play: the table, what to do now, and the guest's cards.

import { button, tool } from "../controls/buttons.js";
import { icon } from "../controls/icons.js";
import { setProse } from "../controls/prose.js";
import { element, setText } from "../../../drawing/elements.js";
import { flightsOf, fly, motionWanted } from "../../../drawing/flights.js";
import { Table } from "../../../drawing/table.js";
import { boot, label } from "../link/boot.js";
import { Gestures } from "./gestures.js";
import { Hand } from "./hand.js";
import { placesWithHand } from "./hand_places.js";
import { light } from "./lights.js";
import { Play } from "./play.js";
import { Prompt } from "./prompt.js";

/** @import { Place, TableView } from "../../../drawing/table.js" */
/** @import { Requests, Scene, ShownMove, ShownTable } from "../link/scene.js" */

const MOST_MOVES_ACTED_OUT = 8;
// While no more players than this are down, the hand may take another row from the table.
const FEW_DOWN = 1;

/**
 * A hint's reason, or "". It stays above the table for as long as its move is pointed at.
 * @param {Scene} scene
 */
export function hintIn({ decision, reply }) {
  return decision?.advice && reply?.tone === "tip" ? reply.text : "";
}

export class Game {
  /** @param {Requests} requests */
  constructor(requests) {
    this.table = new Table(element("div"), "button");
    this.hand = new Hand();
    this.play = new Play(requests, () => this.showChoices());
    this.prompt = new Prompt(this.play, requests, this.hand);
    this.gestures = new Gestures(this.table, this.hand, this.play);
    /** @type {number | null} */
    this.turn = null;
    this.coach = element("p", { class: "coach", role: "status", tabindex: 0 });
    this.need = element("p", { class: "need" });
    const sorts = () =>
      requests.pickFrom("sort", label("sort"), (scene) => scene.hand?.sorts ?? []);
    const undo = () => this.play.scene?.undo && requests.send(this.play.scene.undo.action);
    this.undoLabel = element("span");
    this.undo = button("undo", "button undo", undo, icon("undo"), this.undoLabel);
    const head = element("div", { class: "rail-head" }, this.need, this.undo);
    head.append(tool("sort", label("sort"), sorts));
    this.rail = element("div", { class: "rail" }, head, this.hand.root);
    this.table.centre.append(this.prompt.root);
    this.table.root.addEventListener("click", ({ target }) => {
      const onOutlines = /** @type {Element} */ (target).closest(".outlines");
      if (onOutlines && !this.play.choosing) requests.send({ do: "OpenPage", name: "contract" });
    });
    this.table.stock.dataset.do = "draw";
    this.table.pile.dataset.do = "take";
    this.root = element("div", { class: "game" }, this.coach, this.table.root, this.rail);
  }

  /**
   * @param {Scene & {table: ShownTable}} scene
   * @param {ShownMove[]} moves those that have not been shown yet
   */
  draw(scene, moves) {
    const { table, hand, decision } = scene;
    setProse(this.coach, scene.place === "tutorial" ? scene.status.text : hintIn(scene));
    this.root.classList.toggle("my-turn", Boolean(decision));
    this.rail.hidden = !hand;
    setProse(this.need, hand?.need ?? "");
    this.need.classList.toggle("ready", Boolean(hand?.ready));
    this.undo.hidden = !scene.undo;
    setText(this.undoLabel, scene.undo?.label ?? "");
    this.hand.spread(new Set(table.melds.map((meld) => meld.seat)).size <= FEW_DOWN);

    const groups = (hand?.groups ?? []).map((group) => group.filter((held) => held !== null));
    const drawn = groups.flat().filter((held) => held.new);
    if (moves.some((move) => move.kind === "deal")) this.hand.clear();
    this.hand.draw(
      groups.map((group) => group.map((held) => held.card)),
      table.wild,
      drawn.map((held) => held.card),
      this.play.sent,
    );
    this.play.follow(scene, this.hand.held);
    this.prompt.clock.set(scene.countdown);
    this.prompt.draw(scene);
    this.table.draw(tableView(table), boot.drawn);
    this.table.melds.forEach((meld, index) => (meld.dataset.meld = String(index)));
    light(this.table, this.hand, this.play, scene);

    this.showOwnMove(moves, table);
    this.actOut(moves, table);
    if (table.turn !== this.turn && table.turn !== null && !decision) this.showSeat(table.turn);
    this.turn = table.turn;
  }

  /**
   * At a crowded table, scrolls to a player, but never away from the melds to one who has none.
   * @private
   * @param {number} number
   */
  showSeat(number) {
    const seat = this.table.place(`seat-${number}`);
    if (seat?.matches(".bare") && this.table.melds.length) return;
    seat?.scrollIntoView({ block: "nearest", behavior: motionWanted() ? "smooth" : "auto" });
  }

  /**
   * At a crowded table, scrolls to where the guest's cards have just gone.
   * @private
   * @param {ShownMove[]} moves
   * @param {ShownTable} table
   */
  showOwnMove(moves, { me }) {
    const laid = moves.filter((move) => move.seat === me && move.meld !== null).at(-1);
    const place = laid?.kind === "lay_down" ? `seat-${me}` : `meld-${laid?.meld}`;
    if (laid) this.table.place(/** @type {Place} */ (place))?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Flies the cards of the latest moves, and of none from before a deal.
   * @private
   * @param {ShownMove[]} moves
   * @param {ShownTable} table
   */
  actOut(moves, { me, melds }) {
    const dealt = moves.map((move) => move.kind).lastIndexOf("deal");
    const held = this.hand.held.map(({ card }) => card);
    const shown = moves.slice(Math.max(dealt, 0)).slice(-MOST_MOVES_ACTED_OUT);
    const flights = shown.flatMap((move) =>
      flightsOf(
        move.kind === "deal" ? { ...move, seat: me ?? 0, cards: [], seen: held } : move,
        melds,
      ),
    );
    fly(flights, placesWithHand(this.table, this.hand, me, this.gestures.dropped));
  }

  /** @private */
  showChoices() {
    const { scene } = this.play;
    if (!scene) return;
    this.prompt.draw(scene);
    light(this.table, this.hand, this.play, scene);
  }
}

/**
 * @param {ShownTable} table
 * @returns {TableView}
 */
function tableView({ seats, melds, stock, pile, wild, me, turn, contracts, scoring }) {
  const anyContract = contracts.length > 1;
  return {
    seats: seats.map((seat, number) => {
      const bought = number === me || seat.note ? null : seat.bought;
      const mayBuy = seat.buys !== null && !seat.contract;
      const buys = mayBuy && label(seat.buys === 1 ? "one_buy" : "buys", { count: `${seat.buys}` });
      const notes = [number === me && label("you"), seat.note, buys, anyContract && seat.contract];
      return {
        name: seat.name,
        count: seat.count,
        score: label(`score_${scoring}`, { count: seat.score }),
        note: bought === null ? notes.filter(Boolean).join(" · ") : label("bought"),
        bought,
        leads: seat.leads,
        turn: number === turn,
        outlines: number === me && !anyContract ? contracts[0]?.sizes : [],
      };
    }),
    melds,
    stock,
    pile,
    wild,
    near: me,
    opening: !melds.length,
  };
}
