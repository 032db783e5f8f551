// All that can be done besides playing, and this browser's own settings.

import { button, offerButton } from "../controls/buttons.js";
import { icon } from "../controls/icons.js";
import { languageButtons, postAndReload } from "../controls/language.js";
import { demonstrate } from "../device/alerts.js";
import { SWITCHES, isOn, toggle } from "../device/switches.js";
import { element } from "../../../drawing/elements.js";
import { boot, label } from "../link/boot.js";

/** @import { Child } from "../../../drawing/elements.js" */
/** @import { Switch } from "../device/switches.js" */
/** @import { Offer, Requests, Scene } from "../link/scene.js" */

// Offers go in the menu's groups by their names. Any other name goes under "more".
const LOOKING = ["scores", "sheet", "summary", "melds", "discards", "history"];
const LEARNING = ["hint", "rules", "help", "tutorial"];
const LEAVING = ["leave", "put_away", "retire"];
const ELSEWHERE = ["say", "propose"];

/**
 * @param {Scene} scene
 * @param {Requests} requests
 */
export function menu(scene, requests) {
  /** @param {Offer} offer */
  const entry = (offer) => offerButton({ ...offer, primary: false }, requests.choose);
  /** @param {string[]} names */
  const named = (names) =>
    names.flatMap((name) => scene.menu.filter((offer) => offer.name === name)).map(entry);
  /** @param {Scene} now */
  const proposals = (now) => now.menu.filter((offer) => offer.name === "propose");
  const propose = () => requests.pickFrom("propose", label("propose"), proposals);
  const invite = () => requests.open("invite");
  const forget = () => requests.open("forget");
  const grouped = [...LOOKING, ...LEARNING, ...LEAVING, ...ELSEWHERE];
  const others = [
    ...scene.menu.filter((offer) => !grouped.includes(offer.name)).map(entry),
    proposals(scene).length > 0 &&
      button("proposals", "button", propose, icon("propose"), label("propose")),
    boot.address && button("invite", "button", invite, icon("invite"), label("invite")),
  ];
  const someoneElse = label("someone_else", { name: boot.name ?? "" });
  const device = [
    ...SWITCHES.map(deviceSwitch),
    ...languageButtons(),
    scene.place === "lobby" && button("forget", "button", forget, icon("person"), someoneElse),
  ];
  const looking = named(LOOKING);
  return [
    ...group("", looking.length > 1 ? "shortcuts" : "menu-list", looking),
    ...group(label("menu_learning"), "menu-list", named(LEARNING)),
    ...group(label(scene.place === "lobby" ? "menu_tables" : "menu_table"), "menu-list", others),
    ...group(label("this_browser"), "menu-list", device),
    ...group(label("menu_leaving"), "menu-list leaving", named(LEAVING)),
    element("p", { class: "muted" }, boot.notices.trust),
  ];
}

/**
 * @param {string} title
 * @param {string} look
 * @param {Child[]} entries
 */
function group(title, look, entries) {
  const heading = title && element("h3", {}, title);
  const list = element("div", { class: look }, ...entries);
  return list.children.length ? [element("section", { class: "menu-group" }, heading, list)] : [];
}

/** @param {Switch} name */
function deviceSwitch(name) {
  const show = () => made.setAttribute("aria-checked", String(isOn(name)));
  const flip = () => {
    toggle(name);
    demonstrate(name);
    show();
  };
  const made = button(
    name,
    "button",
    flip,
    icon(name),
    label(name),
    element("span", { class: "knob" }),
  );
  made.setAttribute("role", "switch");
  show();
  return made;
}

export function invitation() {
  return [
    element("img", { class: "qr", src: "/qr.svg", alt: label("qr") }),
    element("p", { class: "address" }, boot.address),
    element("p", {}, label("scan")),
  ];
}

/** @param {() => void} stay */
export function forgetting(stay) {
  const leave = () => postAndReload("/leave");
  const answers = [
    button("no", "button main", stay, label("cancel")),
    button("yes", "button", leave, label("forget")),
  ];
  const warning = element("p", {}, label("forget_warning", { name: boot.name ?? "" }));
  return [warning, element("div", { class: "buttons" }, ...answers)];
}
