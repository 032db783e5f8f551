// A sentence over the page with a button or two, about the link and not about the game.

import { element } from "../../../drawing/elements.js";

export class Notice {
  /** @param {string} text */
  constructor(text) {
    this.root = element("aside", { class: "link-notice", role: "alert" }, element("p", {}, text));
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {() => unknown} chosen
   */
  addButton(name, text, chosen) {
    const button = this.root.appendChild(element("button", { "data-do": name }, text));
    button.onclick = () => {
      this.hide();
      chosen();
    };
  }

  show() {
    document.body.append(this.root);
  }

  hide() {
    this.root.remove();
  }
}
