// Calling a guest back from another tab or app: by the tab's title and, if they wish, by a
// notification. With no push service, this lasts only as long as the browser keeps the page running.

import { boot, label } from "./boot.js";
import { Notice } from "./notice.js";

/** @import { Scene } from "./scene.js" */

const DECLINED = "notifications declined";
// Browsers allow neither to a page whose certificate they warned of.
const canNotify = boot.far && "Notification" in window && "serviceWorker" in navigator;

const isElsewhere = () => document.hidden || !document.hasFocus();

export class Calling {
  constructor() {
    this.usualTitle = document.title;
    this.lastCue = Infinity;
    /** What the guest is being called for, or "". */
    this.headline = "";
    this.mustDecide = false;
    this.offered = false;
    /** Chrome on Android notifies only through a service worker. */
    this.worker = canNotify
      ? navigator.serviceWorker.register("/notifier.js").then(
          () => navigator.serviceWorker.ready,
          () => null,
        )
      : Promise.resolve(null);
    const onMove = () => (isElsewhere() ? this.showTitle() : this.hangUp());
    addEventListener("focus", onMove);
    addEventListener("blur", onMove);
    document.addEventListener("visibilitychange", onMove);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} first of its stream. A turn may have come while the link was down.
   */
  onScene({ cue, status, awaited, decision }, first) {
    this.mustDecide = decision !== null;
    const isWanted = awaited || this.mustDecide;
    const isNew = first ? isWanted && !this.headline : (cue?.serial ?? 0) > this.lastCue;
    this.lastCue = cue?.serial ?? 0;
    if (cue && isNew && isElsewhere()) this.call(label(`calling_${cue.name}`), status.text);
    else if (!isWanted && cue?.name !== "alarm") this.hangUp();
    else this.showTitle();
    this.offerNotifications();
  }

  /** @private */
  showTitle() {
    const quiet = this.mustDecide && isElsewhere() ? label("turn_title") : this.usualTitle;
    const title = this.headline ? `🔔 ${this.headline} · ${this.usualTitle}` : quiet;
    if (document.title !== title) document.title = title;
  }

  /**
   * @private
   * @param {string} headline
   * @param {string} body
   */
  async call(headline, body) {
    this.headline = headline;
    this.showTitle();
    const worker = await this.worker;
    if (!worker || Notification.permission !== "granted") return;
    const options = { body, tag: "carioca", renotify: true, lang: boot.language };
    await worker.showNotification(headline, options).catch(() => {});
  }

  /** @private */
  async hangUp() {
    const wasCalling = Boolean(this.headline);
    this.headline = "";
    this.showTitle();
    if (!wasCalling) return;
    for (const shown of (await (await this.worker)?.getNotifications()) ?? []) shown.close();
  }

  /** Once. A browser lets a page ask for the permission only at a tap. @private */
  offerNotifications() {
    if (!canNotify || this.offered) return;
    this.offered = true;
    if (Notification.permission !== "default" || localStorage.getItem(DECLINED)) return;
    const notice = new Notice(label("notify_offer"));
    notice.addButton("notify", label("notify_yes"), () => Notification.requestPermission());
    notice.addButton("no_notify", label("notify_no"), () => localStorage.setItem(DECLINED, "yes"));
    notice.show();
  }
}
