// A button that sends a result to a group chat.

import { icon } from "../controls/icons.js";
import { element } from "../../../drawing/elements.js";

/** @import { Shareable } from "../link/seam.js" */

/**
 * The phone's own sheet of apps where the browser has one, and otherwise a link to WhatsApp.
 * @param {Shareable} block
 */
export function shareElement({ label, text }) {
  const href = `https://wa.me/?text=${encodeURIComponent(text)}`;
  const link = element(
    "a",
    { class: "button", "data-do": "share", href, target: "_blank", rel: "noreferrer" },
    icon("share"),
    label,
  );
  link.onclick = (event) => {
    if (!navigator.share) return;
    event.preventDefault();
    navigator.share({ text }).catch(() => {}); // closing the sheet rejects it
  };
  return element("div", { class: "buttons" }, link);
}
