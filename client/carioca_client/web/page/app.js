// A guest who has given a name: scenes come in and are drawn, and actions go out.

import { announceNews, lastSerial } from "./announcements.js";
import { Bar } from "./bar.js";
import { awaitPaint, tapPaint } from "./controls/tap_paint.js";
import { dropToast, toast } from "./controls/toasts.js";
import { catchBack } from "./device/back_button.js";
import { applyLooks } from "./device/switches.js";
import { stayAwake } from "./device/wake_lock.js";
import { arrange, byId, element, fill, setText } from "../../drawing/elements.js";
import { motionWanted } from "../../drawing/flights.js";
import { Game } from "./game/game.js";
import { label } from "./link/boot.js";
import { Outbox } from "./link/requests.js";
import { Stream } from "./link/stream.js";
import { closedScreen } from "./rooms/entrance.js";
import { Room } from "./rooms/room.js";
import { Sheets } from "./sheets/sheets.js";

/** @import { Action, Scene } from "./link/scene.js" */

// A link that comes straight back is not worth a word.
const LOST_AFTER_MS = 700;
// The move that ends a hand is seen to land before the next deal sweeps the table.
const LAST_MOVE_MS = 1300;

export class App {
  constructor() {
    applyLooks();
    this.stamp = "";
    /** The last serial shown. What came before the page was loaded is no news. */
    this.seen = Infinity;
    this.unread = 0;
    this.lostTimer = 0;
    this.holdUntil = 0;
    /** Of the scenes that have to wait, only this one is drawn. @type {Scene | null} */
    this.newest = null;
    this.outbox = new Outbox((refusal) => toast("refusal", refusal.message));
    this.sheets = new Sheets((action) => this.send(action));
    this.bar = new Bar(this.sheets);
    this.room = new Room(this.sheets);
    this.game = new Game(this.sheets);
    this.alarm = element("p", { class: "alarm", role: "alert" });
    addEventListener("click", awaitPaint);
    addEventListener("click", () => this.countUnread(0));
    catchBack(() => {
      const wasOpen = Boolean(this.sheets.showing);
      if (wasOpen) this.sheets.sheet.close();
      else toast("news", label("back"));
      return wasOpen;
    });
    new Stream(this);
  }

  /**
   * Draws the scene, once a tap has been painted and a hand's last move has been seen.
   * @param {Scene} scene
   * @param {string} stamp
   * @param {boolean} first of its stream
   */
  onScene(scene, stamp, first) {
    this.newest = scene;
    const draw = () => this.newest === scene && this.draw(scene, stamp, first);
    const [wait, paint] = [this.holdUntil - Date.now(), tapPaint()];
    if (first || (wait <= 0 && !paint)) draw();
    else if (wait > 0) setTimeout(draw, wait);
    else paint?.then(draw);
  }

  /**
   * @private
   * @param {Scene} scene
   * @param {string} stamp
   * @param {boolean} first
   */
  draw(scene, stamp, first) {
    // Serials start again with the gateway.
    const seen = first ? Math.min(this.seen, lastSerial(scene)) : this.seen;
    this.seen = Math.max(seen, lastSerial(scene));
    this.stamp = stamp;
    clearTimeout(this.lostTimer);
    dropToast("lost");
    const { place, moment, decision, table } = scene;
    if (place !== document.body.dataset.place) dropToast("news");
    Object.assign(document.body.dataset, {
      place,
      moment,
      phase: decision?.phase ?? "",
      link: "up",
    });
    this.bar.draw(scene);
    setText(this.alarm, scene.alarm);
    arrange(byId("screen"), [this.alarm, table ? this.game.root : this.room.root]);
    const moves = scene.moves.filter((move) => move.serial > seen && !first);
    if (table) this.game.draw({ ...scene, table }, moves);
    else this.room.draw(scene);
    const handJustEnded = table?.turn === null && moves.length > 0;
    if (handJustEnded && motionWanted()) {
      this.holdUntil = Date.now() + LAST_MOVE_MS;
      this.onScene(scene, stamp, false); // again after the wait, and then with its summary
    } else this.sheets.draw(scene);
    announceNews(scene, seen, this.sheets.showing === "chat");
    this.countUnread(scene.chat.filter((line) => line.serial > seen && !line.mine).length);
    stayAwake(Boolean(table) || ["waiting_room", "scorepad"].includes(place));
  }

  onLost() {
    if (document.body.dataset.link === "lost") return;
    document.body.dataset.link = "lost";
    this.lostTimer = setTimeout(() => toast("lost", label("lost")), LOST_AFTER_MS);
  }

  /** @param {string} message */
  onClosed(message) {
    this.newest = null;
    clearTimeout(this.lostTimer);
    dropToast("lost");
    stayAwake(false);
    this.sheets.sheet.draw(null, "");
    byId("bar").hidden = true;
    document.body.dataset.link = "closed";
    fill(byId("screen"), closedScreen(message));
  }

  /**
   * @private
   * @param {Action} action
   */
  send(action) {
    dropToast("refusal");
    return this.outbox.send(action, this.stamp);
  }

  /**
   * @private
   * @param {number} more
   */
  countUnread(more) {
    this.unread = this.sheets.showing === "chat" ? 0 : this.unread + more;
    this.bar.showUnread(this.unread);
  }
}
