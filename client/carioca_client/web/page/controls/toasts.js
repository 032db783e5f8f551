// Short messages over whatever is on the screen. They take no tap, so they never get in the way.

import { byId, element } from "../../../drawing/elements.js";

/** @import { Child } from "../../../drawing/elements.js" */
/** @typedef {"refusal" | "news" | "said" | "lost"} ToastKind */

const LEAST_MS = 2500;
const MS_A_LETTER = 60;
const MOST_SPOKEN = 12;

/**
 * It replaces the last of its kind, and stays as long as it takes to read, or until the link is back.
 * @param {ToastKind} kind
 * @param {Child[]} content
 */
export function toast(kind, ...content) {
  dropToast(kind);
  const shown = element("p", { class: `toast ${kind}` }, ...content);
  byId("toasts").append(shown);
  const reading = LEAST_MS + MS_A_LETTER * (shown.textContent ?? "").length;
  if (kind !== "lost") setTimeout(() => shown.remove(), reading);
}

/** @param {ToastKind} kind */
export function dropToast(kind) {
  byId("toasts").querySelector(`.${kind}`)?.remove();
}

/**
 * For screen readers alone.
 * @param {string} sentence
 */
export function speak(sentence) {
  const log = byId("spoken");
  log.append(element("p", {}, sentence));
  if (log.children.length > MOST_SPOKEN) log.children[0].remove();
}
