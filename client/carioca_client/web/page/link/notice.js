// A sentence over the page with a button or two, about the link and not about the game.

export class Notice {
  /** @param {string} text */
  constructor(text) {
    this.root = document.createElement("aside");
    this.root.className = "link-notice";
    this.root.setAttribute("role", "alert");
    this.root.appendChild(document.createElement("p")).textContent = text;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {() => unknown} chosen
   */
  addButton(name, text, chosen) {
    const button = this.root.appendChild(document.createElement("button"));
    button.dataset.do = name;
    button.textContent = text;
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
