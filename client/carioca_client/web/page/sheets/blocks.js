// The blocks that every page of the presenter's is made of.

import { offerButton, offerList, offerTool, tool } from "../controls/buttons.js";
import { prose } from "../controls/prose.js";
import { cardRow } from "../draw/cards.js";
import { element } from "../draw/elements.js";
import { boot, label } from "../link/boot.js";
import { qrCode, sharedLink } from "./addresses.js";

/** @import { Block, CardRow, GridRow, Item, Requests } from "../link/scene.js" */

const FEW_COLUMNS = 4;

/**
 * @param {Block} block
 * @param {Requests} requests
 * @returns {HTMLElement}
 */
export function blockElement(block, requests) {
  switch (block.block) {
    case "Heading":
      return element("h3", {}, block.text);
    case "Paragraph":
      return element(
        "p",
        { class: `tone-${block.tone}${block.apart ? " apart" : ""}` },
        prose(block.text),
      );
    case "Bullets":
      return element(
        "ul",
        { class: "bullets" },
        ...block.texts.map((it) => element("li", {}, prose(it))),
      );
    case "CardRows":
      return element("ul", { class: "items" }, ...block.rows.map(cardLine));
    case "Grid":
      return grid(block.header, block.rows);
    case "Items":
      return element(
        "ul",
        { class: block.brief ? "items brief" : "items" },
        ...block.items.map((it) => (block.brief ? briefItem : item)(it, requests)),
      );
    case "SharedLink":
      return sharedLink(block.address, block.text);
    case "QrCode":
      return qrCode(block.address);
    case "Buttons":
      return offerList(block.offers, requests.choose);
  }
}

/** @param {CardRow} row */
function cardLine(row) {
  const groups = row.groups.map((cards, at) => {
    const caption = row.captions[at] && element("span", { class: "muted" }, row.captions[at]);
    return element("span", { class: "card-group" }, cardRow(boot.drawn, cards), caption);
  });
  const detail = row.detail && element("span", {}, row.detail);
  return element(
    "li",
    { class: row.strong ? "card-line strong" : "card-line" },
    element("p", { class: "card-line-head" }, element("b", {}, row.label), detail),
    groups.length > 0 && element("div", { class: "card-groups" }, ...groups),
    row.note && element("p", { class: "muted" }, prose(row.note)),
  );
}

/**
 * @param {GridRow} header
 * @param {GridRow[]} rows
 */
function grid(header, rows) {
  const heads = header.cells.map((text) =>
    element("th", { scope: "col" }, element("span", {}, text)),
  );
  const corner = element(header.label ? "th" : "td", {}, header.label);
  const lines = rows.map((row) =>
    element(
      "tr",
      { class: row.strong && "strong" },
      element(
        "th",
        { scope: "row" },
        rowLabel(row.number, row.label, "full"),
        rowLabel(row.number, row.short_label || row.label, "short"),
      ),
      ...row.cells.map((text) => element("td", {}, text)),
    ),
  );
  const head = element("thead", {}, element("tr", {}, corner, ...heads));
  const table = element("table", {}, head, element("tbody", {}, ...lines));
  return element(
    "div",
    { class: header.cells.length > FEW_COLUMNS ? "grid many" : "grid", tabindex: 0 },
    table,
  );
}

/**
 * The number stands apart, so that "1" and "2 trios" do not run together.
 * @param {number | null} number
 * @param {string} text
 * @param {string} look
 */
function rowLabel(number, text, look) {
  return element(
    "span",
    { class: look },
    number !== null && element("b", {}, `${number} `),
    element("span", {}, text),
  );
}

/**
 * @param {Item} shown
 * @param {Requests} requests
 */
function item({ title, detail, offers, tone }, requests) {
  const text = element(
    "p",
    { class: "row-text" },
    element("span", { class: `tone-${tone}` }, title),
    detail &&
      !offers.some((it) => it.chosen && it.label === detail) &&
      element("span", { class: "muted" }, prose(detail)),
  );
  const folded = offers.length > 2 && !offers.some((offer) => offer.chosen || offer.primary);
  const more = () => requests.pickFrom("more", title, () => offers);
  const controls = folded
    ? [tool("more", label("more_for", { name: title }), more)]
    : offers.map((offer) => offerButton(offer, requests.choose, "plain"));
  const beside = controls.length > 0 && element("div", { class: "buttons" }, ...controls);
  return element("li", { class: "item" }, text, beside);
}

/**
 * A seat or a place in the standings, on one line. Its number becomes a disc.
 * @param {Item} shown
 * @param {Requests} requests
 */
function briefItem({ title, detail, offers, tone, number }, requests) {
  const text = element(
    "p",
    { class: "brief-text" },
    element("span", { class: `tone-${tone}` }, title),
    element("span", { class: "detail" }, detail),
  );
  const disc =
    number !== null && element("span", { class: `disc colour-${(number - 1) % 8}` }, `${number}`);
  return element("li", {}, disc, text, ...offers.map((it) => offerTool(it, requests.choose)));
}
