// What the gateway wrote into the page: the guest, their language, and the labels in it.

import { worded } from "../../../drawing/cards.js";
import { byId } from "../../../drawing/elements.js";

/**
 * @typedef {object} Boot
 * @property {string} language
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} labels
 * @property {Record<string, string>} drawn
 * @property {string | null} name null until the guest has given one
 * @property {boolean} password
 * @property {boolean} far whether the page came through the host's tunnel or proxy
 * @property {string | null} address null if only this computer can reach the page
 * @property {{trust: string, unencrypted: string | null}} notices
 */

/** @type {Boot} */
export const boot = JSON.parse(byId("boot").textContent ?? "");

/**
 * An entry of the catalogue's `page` area.
 * @param {string} key
 * @param {Record<string, string | number>} details
 */
export const label = (key, details = {}) => worded(boot.labels[key], details);
