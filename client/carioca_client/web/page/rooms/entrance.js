// The first screens: a name, the server's password if it has one, and asking to be let back in.

import { button } from "../controls/buttons.js";
import { languageButtons } from "../controls/language.js";
import { element, fill, setText } from "../../../drawing/elements.js";
import { boot, label } from "../link/boot.js";
import { pause, post } from "../link/requests.js";
import { fan } from "./emblems.js";

/** @import { Child } from "../../../drawing/elements.js" */
/** @typedef {{code: string, message: string, name?: string | null, token?: string}} Answer */

// The gateway asks the server before it answers.
const ENTERING_MS = 20000;
const ASK_AGAIN_MS = 1000;
// More than a name may hold, so that a long one is seen to be shortened.
const LONGEST_TYPED = 60;

/**
 * The game's name under a fan of cards, and then a panel.
 * @param {Child[]} content
 */
export function titleScreen(...content) {
  const title = element("div", { class: "title" }, fan(), element("h1", {}, "Carioca"));
  return element("div", { class: "room entrance" }, title, ...content);
}

/** @param {(name: string) => void} onEntered */
export function entrance(onEntered) {
  return titleScreen(new Entrance(onEntered).panel, ...languageButtons());
}

class Entrance {
  /** @param {(name: string) => void} onEntered */
  constructor(onEntered) {
    this.onEntered = onEntered;
    this.name = element("input", {
      name: "name",
      required: true,
      maxlength: LONGEST_TYPED,
      autocomplete: "nickname",
      autocapitalize: "words",
      spellcheck: "false",
      enterkeyhint: "go",
      autofocus: true,
    });
    this.password = element("input", {
      name: "password",
      type: "password",
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    });
    this.passwordField = passwordField(this.password);
    this.passwordField.hidden = !boot.password;
    this.problem = element("p", { class: "problem", role: "alert" });
    this.enter = element("button", { class: "button main", "data-do": "enter" }, label("enter"));
    this.fields = [
      element("label", { class: "field" }, label("your_name"), this.name),
      this.passwordField,
      this.problem,
      this.enter,
      element("p", { class: "muted" }, boot.notices.trust),
    ];
    this.panel = element("form", { class: "panel" }, ...this.fields);
    this.panel.onsubmit = (event) => {
      event.preventDefault();
      this.submit("/enter");
    };
    /** The secret of the request that the host has yet to answer. */
    this.claim = "";
  }

  /**
   * @private
   * @param {"/enter" | "/claim"} path
   * @param {boolean} change whether this browser may stop being whoever it is now
   */
  async submit(path, change = false) {
    if (!keepsCookies()) return this.showForm(label("no_cookies"));
    this.enter.disabled = true;
    const given = { name: this.name.value, password: this.password.value, change };
    const answer = await ask(path, given);
    this.enter.disabled = false;
    if (!answer) return this.onEntered(this.name.value.trim());
    switch (answer.code) {
      case "known_name":
        return this.question(answer.message, label("it_is_me"), label("another_name"), () =>
          this.submit("/claim"),
        );
      case "someone_else":
        return this.question(answer.message, label("change_person"), label("cancel"), () =>
          this.submit(path, true),
        );
      case "asked":
        return this.waitForHost(answer);
      case "tidied":
        this.name.value = answer.name ?? "";
        return this.showForm(answer.message, "tone-tip");
      case "password":
        this.passwordField.hidden = false;
        this.showForm(answer.message);
        return this.password.focus();
      default:
        return this.showForm(answer.message);
    }
  }

  /**
   * @private
   * @param {string} message
   */
  showForm(message, look = "problem") {
    this.claim = "";
    fill(this.panel, ...this.fields);
    this.problem.className = message ? look : "problem";
    setText(this.problem, message);
    this.name.focus();
  }

  /**
   * @private
   * @param {string} text
   * @param {string} yes
   * @param {string} no
   * @param {() => void} onYes
   */
  question(text, yes, no, onYes) {
    const asked = element("h2", { role: "alert", tabindex: -1 }, text);
    const back = button("no", "button", () => this.showForm(""), no);
    fill(this.panel, asked, button("yes", "button main", onYes, yes), back);
    asked.focus();
  }

  /**
   * @private
   * @param {Answer} asked its message is the code that both screens show
   */
  async waitForHost({ message: code, name, token = "" }) {
    const withdraw = () => {
      ask("/claim/withdraw", { token });
      this.showForm("");
    };
    fill(
      this.panel,
      element("p", { role: "status" }, label("show_the_host", { name: name ?? "" })),
      element("p", { class: "claim-code" }, code),
      element("p", { class: "muted" }, label("waiting_for_host")),
      button("no", "button", withdraw, label("cancel")),
    );
    this.claim = token;
    while (this.claim === token) {
      const answer = await ask("/claim/outcome", { token });
      if (!answer) return location.reload(); // it may speak that person's language now
      if (answer.code === "claim" && this.claim === token) return this.showForm(answer.message);
      await pause(ASK_AGAIN_MS);
    }
  }
}

/** @param {HTMLInputElement} input */
function passwordField(input) {
  const flip = () => {
    const wasHidden = input.type === "password";
    input.type = wasHidden ? "text" : "password";
    setText(show, label(wasHidden ? "hide_password" : "show_password"));
  };
  const show = button("show_password", "button", flip, label("show_password"));
  const field = element("label", { class: "field" }, label("password"), input);
  return element("div", { class: "password" }, field, show);
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Answer | null>} null once the browser is that person
 */
function ask(path, body) {
  const unreachable = { code: "unreachable", message: label("unreachable") };
  return post(path, body, ENTERING_MS).catch(() => unreachable);
}

/** Without them a name would be taken by a browser that could never use it. */
function keepsCookies() {
  try {
    document.cookie = "carioca-test=1; SameSite=Lax";
    const kept = document.cookie.includes("carioca-test=");
    document.cookie = "carioca-test=; SameSite=Lax; Max-Age=0";
    return kept;
  } catch {
    return false;
  }
}

/** @param {string} message why the gateway no longer serves this page */
export function closedScreen(message) {
  const again = button("reload", "button main", () => location.reload(), label("reload"));
  const why = element("p", { role: "alert" }, message);
  reloadWhenReopened();
  return titleScreen(element("div", { class: "panel" }, why, again));
}

/** If the host has closed the game, the page comes back by itself when they open it again. */
async function reloadWhenReopened() {
  let wasDown = false;
  for (;;) {
    const isUp = await fetch("/reachable").then(
      (answer) => answer.ok,
      () => false,
    );
    if (isUp && wasDown) return location.reload();
    wasDown = !isUp;
    await pause(ASK_AGAIN_MS);
  }
}
