// The blocks that every page of the presenter's is made of.

import { offerButton, offerList, offerTool, tool } from "../controls/buttons.js";
import { icon } from "../controls/icons.js";
import { prose } from "../controls/prose.js";
import { cardRow } from "../../../drawing/cards.js";
import { element } from "../../../drawing/elements.js";
import { boot, label } from "../link/boot.js";
import { roundTable, smallTable } from "../rooms/round_table.js";
import { qrCode, sharedLink } from "./addresses.js";
import { keypadElement } from "./keypad.js";
import { shareElement } from "./sharing.js";

/** @import { Block, CardRow, GridRow, Item, Requests } from "../link/scene.js" */
/** @import { Topic } from "../link/seam.js" */

const FEW_COLUMNS = 4;
/** The titles of the topics that the guest has unfolded, which stay so when drawn again. */
const unfolded = new Set();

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
    case "RoundTable":
      return roundTable(block, requests);
    case "Topic":
      return topic(block, requests);
    case "Keypad":
      return keypadElement(block, requests);
    case "Shareable":
      return shareElement(block);
  }
}

/**
 * @param {Topic} shown
 * @param {Requests} requests
 */
function topic({ title, blocks, folded, tone }, requests) {
  const inside = blocks.map((block) => blockElement(block, requests));
  const body = element("div", { class: "topic-body" }, ...inside);
  const heading = element("h3", {}, title);
  if (!folded) return element("section", { class: `topic ${tone}` }, title && heading, body);
  const summary = element("summary", {}, heading, icon("next"));
  const made = element("details", { class: "topic", open: unfolded.has(title) }, summary, body);
  made.ontoggle = () => (made.open ? unfolded.add(title) : unfolded.delete(title));
  return made;
}

/** @param {CardRow} row */
function cardLine(row) {
  const groups = row.groups.map((cards, at) => {
    const caption = row.captions[at] && element("span", { class: "muted" }, row.captions[at]);
    return element("span", { class: "card-group" }, cardRow(boot.drawn, cards), caption);
  });
  const detail = row.detail && element("span", {}, row.detail);
  const number = row.number !== null && element("span", { class: "ordinal" }, `${row.number}`);
  return element(
    "li",
    { class: row.strong ? "card-line strong" : "card-line" },
    element("p", { class: "card-line-head" }, number, element("b", {}, row.label), detail),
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
      { class: row.strong ? "strong" : !row.cells.some(Boolean) && "to-come" },
      element("th", { scope: "row" }, rowLabel(row)),
      ...row.cells.map((text, at) =>
        element("td", {}, element("span", { class: at === row.starred && "starred" }, text)),
      ),
    ),
  );
  const head = element("thead", {}, element("tr", {}, corner, ...heads));
  const table = element("table", {}, head, element("tbody", {}, ...lines));
  table.style.setProperty("--columns", `${header.cells.length}`);
  const frame = element("div", { class: "grid", tabindex: 0 }, table);
  frame.classList.toggle("many", header.cells.length > FEW_COLUMNS);
  stackIfTooWide(frame);
  return frame;
}

/**
 * Whether the columns fit depends on the names, the screen and the reader's size of text.
 * @param {HTMLElement} frame
 */
function stackIfTooWide(frame) {
  let fittedTo = 0;
  new ResizeObserver(() => {
    if (frame.clientWidth === fittedTo) return;
    fittedTo = frame.clientWidth;
    frame.classList.remove("stacked");
    frame.classList.toggle("stacked", frame.scrollWidth > frame.clientWidth);
  }).observe(frame);
}

/**
 * The number stands apart, so that "1" and "2 trios" do not run together.
 * @param {GridRow} row
 */
function rowLabel({ number, label: text }) {
  return element(
    "span",
    { class: "row-label" },
    number !== null && element("b", { class: "ordinal" }, `${number} `),
    element("span", {}, text),
  );
}

/**
 * @param {Item} shown
 * @param {Requests} requests
 */
function item({ title, detail, offers, tone, seated }, requests) {
  const aButtonSaysIt = offers.some((it) => it.chosen && it.label === detail);
  const text = element(
    "p",
    { class: "row-text" },
    element("span", { class: `tone-${tone}` }, title),
    detail && !aButtonSaysIt && element("span", { class: "muted" }, prose(detail)),
  );
  const folded = offers.length > 2 && !offers.some((offer) => offer.chosen || offer.primary);
  const more = () => requests.pickFrom("more", title, () => offers);
  const controls = folded
    ? [tool("more", label("more_for", { name: title }), more)]
    : offers.map((offer) => offerButton(offer, requests.choose, "plain"));
  const beside = controls.length > 0 && element("div", { class: "buttons" }, ...controls);
  if (seated)
    return element("li", { class: "item listed-table" }, smallTable(seated), text, beside);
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
  const disc = number !== null && element("span", { class: `disc place-${number}` }, `${number}`);
  return element("li", {}, disc, text, ...offers.map((it) => offerTool(it, requests.choose)));
}
