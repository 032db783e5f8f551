// The table: every seat with its melds, the stock and the discards. It knows no rule.

import { cardElement, cardName, showCards, worded } from "./cards.js";
import { arrange, element, fill, setText } from "./elements.js";
import { Seat, seatMarks } from "./seat.js";

/** @import { DrawnWords } from "./cards.js" */
/** @import { Card } from "./faces.js" */
/** @import { SeatView } from "./seat.js" */

/**
 * @typedef {object} MeldView
 * @property {number} seat
 * @property {Card[]} cards
 * @property {number[]} [standing] the places whose card stands for another
 *
 * @typedef {object} TableView
 * @property {SeatView[]} seats
 * @property {MeldView[]} melds
 * @property {number} stock
 * @property {Card[]} pile the last discards, the top one last
 * @property {Card[]} [wild]
 * @property {number | null} [near] the seat that is drawn nearest to the reader
 * @property {boolean} [opening] nobody is down, so the room goes to the piles and the people
 *
 * Each is also the `data-place` of its element.
 * @typedef {"stock" | "pile" | `seat-${number}` | `meld-${number}`} Place
 */

// The widths that a meld's cards may have, in rem. The largest that needs no scrolling is used.
const MELD_WIDTHS = [1.6, 1.75, 1.9, 2.1, 2.35, 2.6, 2.9, 3.3, 3.8, 4.4];
const COMFORTABLE_WIDTH = 2.1;
const LEAST_CARDS_ACROSS = 8;
// The looks that are added, one after another, until the opening fits.
const OPENING_SQUEEZES = ["snug", "tight"];

/**
 * Where the seats go: above the piles, beside them, or round them.
 * @param {number} width
 * @param {number} height
 */
function layoutFor(width, height) {
  if (width <= height * 1.45 || width < 540) return "column";
  return width >= 900 && height >= 360 ? "ring" : "side";
}

export class Table {
  /**
   * @param {HTMLElement} root it needs a height of its own
   * @param {"button" | "div"} placeTag what the piles and the melds are made of
   */
  constructor(root, placeTag = "div") {
    this.root = root;
    this.placeTag = placeTag;
    /** @type {Seat[]} */
    this.seats = [];
    /** @type {HTMLElement[]} */
    this.melds = [];
    /** The cards that the last drawing added. @type {HTMLElement[]} */
    this.added = [];
    /** Who held and had laid what, at the last drawing. When it changes, the table is fitted. */
    this.shape = "";
    this.cardsLaid = 0;
    this.opening = false;
    /** @type {HTMLElement[]} */
    this.inTurnOrder = [];
    this.stockCount = element("span", { class: "stock-count" });
    this.stock = this.newPlace("stock", "pile");
    this.stock.append(cardElement(null), this.stockCount);
    this.pile = this.newPlace("pile", "pile");
    this.seatList = element("div", { class: "seats", tabindex: 0, role: "group" });
    /** The piles, with room beside them for whatever the page has to say. */
    this.centre = element("div", { class: "centre" });
    this.centre.append(element("div", { class: "piles" }, this.stock, this.pile));
    root.classList.add("table");
    /** An arrow that says that there are seats further down. */
    this.more = element("div", { class: "more-seats" });
    this.seatList.addEventListener("scroll", () => this.pointToMore());
    this.nearEdge = element("div", { class: "near-edge" });
    root.append(this.seatList, this.more, this.centre, this.nearEdge);
    this.fittedTo = "";
    new ResizeObserver(() => this.size() === this.fittedTo || this.fit()).observe(root);
  }

  /**
   * @param {TableView} view
   * @param {DrawnWords} words
   */
  draw(view, words) {
    this.added = [];
    this.drawMelds(view, words);
    this.drawSeats(view, words);
    this.drawPiles(view, words);
    this.opening = Boolean(view.opening);
    const held = view.seats.map((seat) => seat.cards?.length);
    const shape = JSON.stringify([view.opening, held, view.melds.map((meld) => meld.seat)]);
    const laid = view.melds.flatMap((meld) => meld.cards).length;
    // Fitting lays the table out many times, and melds that only grew can have no larger cards.
    const outgrown = (laid > this.cardsLaid || this.opening) && this.overflows();
    if (shape !== this.shape || laid < this.cardsLaid || outgrown) this.fit();
    this.shape = shape;
    this.cardsLaid = laid;
  }

  /**
   * The element of a place.
   * @param {Place} place
   * @returns {HTMLElement | null}
   */
  place(place) {
    return this.root.querySelector(`[data-place="${place}"]`);
  }

  /**
   * Where a card leaves a place from.
   * @param {Place} place
   */
  origin(place) {
    const holder = this.place(place);
    const marks = [".held > :last-child", ".seat-count", ".card"];
    const found = marks.map((mark) => holder?.querySelector(mark)).find((it) => it?.clientWidth);
    return (found ?? holder)?.getBoundingClientRect();
  }

  /**
   * The element that the last drawing made for a card, or else the spot where it disappears.
   * @param {Place} place
   * @param {Card | null} card
   */
  destination(place, card) {
    const holder = this.place(place);
    const at = this.added.findIndex((it) => holder?.contains(it) && it.dataset.card === `${card}`);
    return at >= 0 ? this.added.splice(at, 1)[0] : this.origin(place);
  }

  /**
   * @private
   * @param {Place} place
   * @param {string} look
   */
  newPlace(place, look) {
    const role = this.placeTag === "div" && "img";
    return element(this.placeTag, { class: look, "data-place": place, role });
  }

  /**
   * @private
   * @param {TableView} view
   * @param {DrawnWords} words
   */
  drawMelds(view, words) {
    this.melds = view.melds.map(({ seat, cards, standing = [] }, index) => {
      const meld = this.melds[index] ?? this.newPlace(`meld-${index}`, "card-row meld");
      this.added.push(...showCards(meld, cards, (_, place) => standing.includes(place)));
      const names = cards.map((card, place) => cardName(words, card, standing.includes(place)));
      const details = { name: view.seats[seat].name, cards: names.join(", ") };
      meld.setAttribute("aria-label", worded(words.meld, details));
      return meld;
    });
  }

  /**
   * @private
   * @param {TableView} view
   * @param {DrawnWords} words
   */
  drawSeats(view, words) {
    const [count, near] = [view.seats.length, view.near ?? 0];
    const marks = seatMarks(view.seats.map((seat) => seat.name));
    this.seats = view.seats.map((shown, number) => {
      const known = this.seats[number];
      const seat = known?.name === shown.name ? known : new Seat(number, shown.name);
      setText(seat.avatar, marks[number]);
      const melds = this.melds.filter((_, index) => view.melds[index].seat === number);
      this.added.push(...seat.draw(shown, melds, words, view.wild ?? []));
      seat.root.classList.toggle("own", number === view.near);
      seat.root.dataset.chair = String((number - near + count) % count);
      return seat;
    });
    this.inTurnOrder = this.seats.map((_, step) => this.seats[(near + 1 + step) % count].root);
    this.placeSeats();
    this.seatList.setAttribute("aria-label", words.players);
    this.root.dataset.seats = String(count);
    this.root.classList.toggle("crowded", count > 4);
  }

  /**
   * The reader is last in the list. In the opening, and in a crowd that may scroll, they sit on
   * the near side of the piles until they have melds.
   * @private
   */
  placeSeats() {
    const apart = this.root.matches('.opening, .crowded:not([data-layout="ring"])');
    const near = this.inTurnOrder.filter((seat) => apart && seat.matches(".own.bare"));
    const listed = this.inTurnOrder.filter((seat) => !near.includes(seat));
    arrange(this.nearEdge, near);
    arrange(this.seatList, listed);
  }

  /**
   * @private
   * @param {TableView} view
   * @param {DrawnWords} words
   */
  drawPiles({ stock, pile, wild = [] }, words) {
    setText(this.stockCount, String(stock));
    this.stock.classList.toggle("empty", !stock);
    this.stock.setAttribute("aria-label", worded(words.stock, { count: stock }));
    const shown = pile.slice(-2);
    const top = shown.at(-1);
    const card = top === undefined ? words.no_card : cardName(words, top, wild.includes(top));
    this.pile.setAttribute("aria-label", worded(words.pile, { card }));
    if (this.pile.dataset.shown === shown.join()) return;
    this.pile.dataset.shown = shown.join();
    const cards = shown.map((each) => cardElement(each, { wild: wild.includes(each) }));
    fill(this.pile, ...cards);
    this.added.push(...cards.slice(-1));
  }

  /** @private */
  size() {
    return `${this.root.clientWidth} ${this.root.clientHeight}`;
  }

  /** Chooses the layout and the size of the melds, by trying what overflows. @private */
  fit() {
    this.fittedTo = this.size();
    const layout = layoutFor(this.root.clientWidth, this.root.clientHeight);
    this.root.dataset.layout = layout;
    this.root.classList.remove("dense", ...OPENING_SQUEEZES);
    if (this.fitOpening(layout)) return this.pointToMore();
    const cramped = this.sizeMelds() < COMFORTABLE_WIDTH && this.melds.length > 0;
    if (cramped || this.overflows()) {
      this.root.classList.add("dense");
      this.sizeMelds();
    }
    // A crowd that has to be scrolled anyway may as well be easy to read.
    if (layout === "column" && this.root.classList.contains("crowded") && this.overflows()) {
      this.root.style.setProperty("--meld", `${COMFORTABLE_WIDTH}rem`);
    }
    this.pointToMore();
  }

  /**
   * Whether the people fit round the piles, if need be drawn closer together.
   * @private
   * @param {string} layout
   */
  fitOpening(layout) {
    const looks = this.root.classList;
    const wanted = looks.toggle("opening", this.opening && layout !== "ring");
    this.placeSeats();
    for (const squeeze of OPENING_SQUEEZES) if (wanted && this.overflows()) looks.add(squeeze);
    if (wanted && this.overflows()) looks.remove("opening", ...OPENING_SQUEEZES);
    this.placeSeats();
    return looks.contains("opening");
  }

  /** @private */
  overflows() {
    return [this.seatList, this.root].some((box) => box.scrollHeight > box.clientHeight + 1);
  }

  /** @private */
  pointToMore() {
    const { scrollTop, clientHeight, scrollHeight } = this.seatList;
    this.more.hidden = scrollTop + clientHeight > scrollHeight - 8;
  }

  /** Gives the melds the largest width that fits, by bisection, and returns it. @private */
  sizeMelds() {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const widest = this.root.clientWidth / rem / LEAST_CARDS_ACROSS;
    const widths = MELD_WIDTHS.filter((width, step) => !step || width <= widest);
    /** @param {number} step */
    const resize = (step) => this.root.style.setProperty("--meld", `${widths[step]}rem`);
    let [fits, tooLarge] = [0, widths.length];
    while (tooLarge - fits > 1) {
      const step = (fits + tooLarge) >> 1;
      resize(step);
      if (this.overflows()) tooLarge = step;
      else fits = step;
    }
    resize(fits);
    return widths[fits];
  }
}
