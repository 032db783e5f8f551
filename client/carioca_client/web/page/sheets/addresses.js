// The blocks that hand an address on: as a code to scan, or as a link to copy and share.

import { button } from "../controls/buttons.js";
import { icon } from "../controls/icons.js";
import { toast } from "../controls/toasts.js";
import { element } from "../../../drawing/elements.js";
import { label } from "../link/boot.js";

/** @param {string} address */
export function qrCode(address) {
  const src = `/qr.svg?of=${encodeURIComponent(address)}`;
  return element(
    "figure",
    { class: "code" },
    element("img", { class: "qr", src, alt: label("qr") }),
    element("figcaption", { class: "address" }, address),
  );
}

/**
 * @param {string} address
 * @param {string} text
 */
export function sharedLink(address, text) {
  const shown = element("p", { class: "address" }, address);
  const copy = async () => {
    getSelection()?.selectAllChildren(shown);
    await navigator.clipboard.writeText(address);
    toast("news", label("copied"));
  };
  // Closing the phone's own sheet without sharing counts as an error.
  const share = () => navigator.share({ url: address }).catch(() => {});
  const ways = element(
    "div",
    { class: "buttons" },
    "clipboard" in navigator && button("copy", "button", copy, icon("copy"), label("copy")),
    "share" in navigator && button("share", "button", share, icon("share"), label("share")),
  );
  return element("div", { class: "shared-link" }, text && element("p", {}, text), shown, ways);
}
