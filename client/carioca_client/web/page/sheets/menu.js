// All that can be done besides playing, and this browser's own settings.

import { button, offerButton } from "../controls/buttons.js";
import { icon } from "../controls/icons.js";
import { languageButtons, postAndReload } from "../controls/language.js";
import { demonstrate } from "../device/alerts.js";
import { SWITCHES, isOn, toggle } from "../device/switches.js";
import { element } from "../../../drawing/elements.js";
import { boot, label } from "../link/boot.js";

/** @import { Switch } from "../device/switches.js" */
/** @import { Requests, Scene } from "../link/scene.js" */

/**
 * @param {Scene} scene
 * @param {Requests} requests
 */
export function menu(scene, requests) {
  const offers = scene.menu.filter((offer) => !["say", "propose"].includes(offer.name));
  /** @param {Scene} now */
  const proposals = (now) => now.menu.filter((offer) => offer.name === "propose");
  const propose = () => requests.pickFrom("propose", label("propose"), proposals);
  const invite = () => requests.open("invite");
  const forget = () => requests.open("forget");
  const someoneElse = label("someone_else", { name: boot.name ?? "" });
  return [
    element(
      "div",
      { class: "tiles" },
      ...offers.map((offer) => offerButton({ ...offer, primary: false }, requests.choose)),
      proposals(scene).length > 0 &&
        button("proposals", "button", propose, icon("propose"), label("propose")),
      boot.address && button("invite", "button", invite, icon("invite"), label("invite")),
    ),
    element("h3", {}, label("this_browser")),
    element(
      "div",
      { class: "tiles" },
      ...SWITCHES.map(alertSwitch),
      ...languageButtons("button"),
      scene.place === "lobby" && button("forget", "button", forget, icon("person"), someoneElse),
    ),
    element("p", { class: "muted" }, boot.notices.trust),
  ];
}

/** @param {Switch} name */
function alertSwitch(name) {
  const show = () => made.setAttribute("aria-checked", String(isOn(name)));
  const flip = () => {
    toggle(name);
    demonstrate(name);
    show();
  };
  const made = button(name, "button", flip, label(name), element("span", { class: "knob" }));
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
