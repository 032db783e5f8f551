// A table with its people round it: large in the waiting room, and small in the lobby's list.

import { drawing, element } from "../../../drawing/elements.js";
import { seatMarks } from "../../../drawing/seat.js";
import { button } from "../controls/buttons.js";
import { icon } from "../controls/icons.js";
import { boot, label } from "../link/boot.js";

/** @import { Item, Requests } from "../link/scene.js" */
/** @import { RoundTable } from "../link/seam.js" */

// For each number of chairs, how many stand on the near side, the left, the far side and the right.
const SIDES = [
  [1, 0, 0, 0],
  [1, 0, 1, 0],
  [1, 1, 0, 1],
  [1, 1, 1, 1],
  [1, 1, 2, 1],
  [2, 1, 2, 1],
  [2, 1, 3, 1],
  [3, 1, 3, 1],
];
const SIDE_NAMES = ["near", "left", "far", "right"];
const TWO_CARDS = `<rect x="2" y="3" width="10" height="14" rx="1.5" fill="#b72733" stroke="#fff"/>
  <rect x="11" y="3" width="10" height="14" rx="1.5" fill="#fff" transform="rotate(12 16 10)"/>
  <path fill="#c8141f" d="M16.4 6.2L18.4 10.6 15.6 13.8 13.6 9.4Z"/>`;

/**
 * The chairs go clockwise in the order of play, from the reader's on the near side.
 * @param {RoundTable} table
 * @param {Requests} requests
 */
export function roundTable({ seats, me, title, note }, requests) {
  const taken = seats.filter((seat) => seat.tone !== "faint");
  const marks = seatMarks(taken.map((seat) => seat.title));
  const chairs = seats.map((seat, number) =>
    number < taken.length
      ? takenChair(seat, number, marks[number], requests)
      : freeChair(seat, requests),
  );
  const counts = SIDES[seats.length - 1];
  const first = (me ?? 0) - Math.floor((counts[0] - 1) / 2) + seats.length;
  const inTurn = chairs.map((_, step) => chairs[(first + step) % seats.length]);
  const sides = counts.map((count, side) =>
    element("div", { class: `side ${SIDE_NAMES[side]}` }, ...inTurn.splice(0, count)),
  );
  const lying = [element("b", {}, title), element("span", {}, note)];
  return element(
    "div",
    { class: "round-table" },
    element("div", { class: "cloth" }),
    ...sides,
    element("p", { class: "on-cloth" }, ...lying),
  );
}

/**
 * @param {Item} seat
 * @param {number} number
 * @param {string} mark
 * @param {Requests} requests
 */
function takenChair({ title, detail, offers }, number, mark, requests) {
  const content = [avatar(number, mark), nameplate(title, detail)];
  if (!offers.length) return element("div", { class: "chair" }, ...content);
  const open = () => requests.pickFrom("more", title, () => offers);
  content[0].append(element("span", { class: "badge" }, icon("more")));
  const chair = button("chair", "chair", open, ...content);
  chair.dataset.subject = title;
  return chair;
}

/**
 * @param {Item} seat
 * @param {Requests} requests
 */
function freeChair({ title }, requests) {
  const cushion = element("span", { class: "avatar" }, boot.address && icon("prepare"));
  if (!boot.address) return element("div", { class: "chair free" }, cushion, nameplate(title, ""));
  const invite = () => requests.open("invite");
  return button("invite", "chair free", invite, cushion, nameplate(label("invite_short"), ""));
}

/** @type {(name: string, detail: string) => HTMLElement} */
const nameplate = (name, detail) =>
  element(
    "span",
    { class: "nameplate" },
    element("b", {}, name),
    detail && element("small", {}, detail),
  );

/** @type {(number: number, mark: string) => HTMLElement} */
const avatar = (number, mark) =>
  element("span", { class: `avatar colour-${number % 8}`, "aria-hidden": "true" }, mark);

/**
 * Only a picture: the names are in the text beside it.
 * @param {string[]} names
 */
export function smallTable(names) {
  const people = seatMarks(names).map((mark, number) => {
    const [person, angle] = [avatar(number, mark), (2 * Math.PI * number) / names.length];
    person.style.left = `${50 - 50 * Math.cos(angle)}%`;
    person.style.top = `${50 - 50 * Math.sin(angle)}%`;
    return person;
  });
  const middle = names.length ? drawing("0 0 24 20", TWO_CARDS) : icon("join_by_code");
  const cloth = element("div", { class: "cloth" }, middle, ...people);
  return element("div", { class: "small-table", "aria-hidden": "true" }, cloth);
}
