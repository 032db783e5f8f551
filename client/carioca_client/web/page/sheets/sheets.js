// Which sheet is open: the scene's question, else one that the guest opened, else the scene's page.

import { button, offerList } from "../controls/buttons.js";
import { element } from "../../../drawing/elements.js";
import { label } from "../link/boot.js";
import { blockElement } from "./blocks.js";
import { chatForm, chatLines } from "./chat.js";
import { offerForm } from "./form.js";
import { forgetting, invitation, menu } from "./menu.js";
import { Sheet } from "./sheet.js";

/** @import { Action, Offer, Page, Question, Requests, Scene } from "../link/scene.js" */
/** @import { SheetView } from "./sheet.js" */
/** @typedef {(scene: Scene) => Omit<SheetView, "close"> | null} OwnSheet null once it has no use */

// Nobody is there to close a hand's summary on a television.
const WATCHED_SUMMARY_MS = 15000;

/** @implements {Requests} */
export class Sheets {
  /** @param {(action: Action) => Promise<void>} send */
  constructor(send) {
    this.send = send;
    this.sheet = new Sheet();
    /** @type {Scene | null} */
    this.scene = null;
    /** @type {OwnSheet | null} */
    this.own = null;
    /** What the guest has closed goes at once, without waiting for the gateway. */
    this.closed = { page: -1, question: -1 };
    this.summaryTimer = 0;
    /** What was last typed in a form, to be corrected if it is refused and nothing moves on. */
    this.draft = { label: "", values: {} };
  }

  /** The open sheet's name, or "". */
  get showing() {
    return this.sheet.view?.name ?? "";
  }

  /** @param {Scene} scene */
  draw(scene) {
    const before = this.scene;
    this.scene = scene;
    if (before?.place !== scene.place && this.showing !== "chat") this.own = null;
    const movedOn = before?.place !== scene.place || before.page?.serial !== scene.page?.serial;
    if (movedOn) this.draft = { label: "", values: {} };
    if (!scene.page) this.closed.page = -1;
    if (!scene.question) this.closed.question = -1;
    if (scene.page?.serial !== before?.page?.serial) {
      clearTimeout(this.summaryTimer);
      const unattended = scene.page?.name === "summary" && scene.table?.me === null;
      if (unattended) this.summaryTimer = setTimeout(() => this.closePage(), WATCHED_SUMMARY_MS);
    }
    this.show();
  }

  /** @param {Offer} offer */
  choose = (offer) => {
    /** @param {Action} action */
    const submit = (action) => {
      this.send(action);
      this.openOwn(null);
    };
    if (offer.name === "say") return this.open("chat");
    if (!offer.blanks.length) return submit(offer.action);
    const typed = this.draft.label === offer.label ? this.draft.values : {};
    const body = () => [
      offerForm(offer, typed, (values) => {
        this.draft = { label: offer.label, values };
        submit({ ...offer.action, ...values });
      }),
    ];
    this.openOwn(() => ({ name: "form", title: offer.label, source: offer, body }));
  };

  /** @type {Requests["pickFrom"]} */
  pickFrom(name, title, find) {
    this.openOwn((scene) => {
      const offers = find(scene);
      const body = () => [offerList(offers, this.choose)];
      return offers.length ? { name, title, source: offers, body } : null;
    });
  }

  /** @type {Requests["open"]} */
  open(name) {
    const title = label(name);
    /** @type {HTMLElement | undefined} */
    let typing;
    this.openOwn((scene) => {
      if (name === "invite") return { name, title, source: null, body: invitation };
      if (name === "forget")
        return { name, title, source: null, body: () => forgetting(() => this.openOwn(null)) };
      if (name === "menu")
        return { name, title, source: scene.menu, body: () => menu(scene, this) };
      const say = scene.menu.find((offer) => offer.name === "say");
      if (!say) return null;
      const foot = () => [(typing ??= chatForm(say, this))];
      const body = () => [chatLines(scene.chat)];
      return { name, title, source: scene.chat, body, foot, endFirst: true };
    });
  }

  /**
   * @private
   * @param {OwnSheet | null} own
   */
  openOwn(own) {
    this.own = own;
    this.show();
  }

  /** @private */
  show() {
    const { scene } = this;
    if (!scene) return;
    const { question, page } = scene;
    if (question && question.serial !== this.closed.question) {
      return this.sheet.draw(this.questionView(question), "");
    }
    const own = this.own?.(scene);
    if (!own) this.own = null;
    const waiting = scene.awaited && scene.place === "game";
    const status = waiting ? scene.status.text : "";
    if (own) return this.sheet.draw({ ...own, close: () => this.openOwn(null) }, status);
    const open = page && page.serial !== this.closed.page;
    this.sheet.draw(open ? this.pageView(page) : null, status);
  }

  /**
   * @private
   * @param {Question} question
   * @returns {SheetView}
   */
  questionView(question) {
    /** @param {Action} action */
    const answer = (action) => {
      this.send(action);
      this.closed.question = question.serial;
      this.show();
    };
    return {
      name: "question",
      title: question.text,
      source: question,
      body: () => [offerList(question.choices, (choice) => answer(choice.action))],
      close: () => answer({ do: "DismissReply" }),
    };
  }

  /**
   * @private
   * @param {Page} page
   * @returns {SheetView}
   */
  pageView(page) {
    const close = () => this.closePage();
    const body = () => page.blocks.map((block) => blockElement(block, this));
    const onward = button("continue", "button main", close, label("done"));
    const foot = () => [element("div", { class: "buttons" }, onward)];
    return { name: page.name, title: page.title, source: page, body, foot, close };
  }

  /** @private */
  closePage() {
    this.send({ do: "ClosePage" });
    this.closed.page = this.scene?.page?.serial ?? -1;
    this.show();
  }
}
