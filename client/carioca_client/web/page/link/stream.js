// Scenes from the gateway. A sleeping phone's socket still looks open, so silence is what ends it.

import { boot } from "./boot.js";
import { Calling } from "./calling.js";
import { readEvents } from "./events.js";
import { patched } from "./patches.js";
import { post, randomId } from "./requests.js";
import { WayBack } from "./way_back.js";

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} StreamListener
 * @property {(scene: Scene, stamp: string, first: boolean) => void} onScene `first` of its stream
 * @property {() => void} onLost
 * @property {(message: string) => void} onClosed for good
 */

// The time allowed for a stream to open. It starts short, so that a phone which has woken finds
// its table quickly, and grows to suit a slow link: a new connection takes three round trips.
const SHORTEST_OPENING_MS = 1500;
const LONGEST_OPENING_MS = 10_000;
const BEAT_MS = 1000;
const RETRY_MS = 400;
const HERE_EVERY_MS = 4000;

export class Stream {
  /** @param {StreamListener} listener */
  constructor(listener) {
    this.listener = listener;
    this.page = randomId();
    this.wayBack = new WayBack();
    this.calling = new Calling();
    /** @type {AbortController | null} */
    this.reading = null;
    /** What the next change applies to. @type {{scene: Scene, stamp: string} | null} */
    this.latest = null;
    this.openingMs = SHORTEST_OPENING_MS;
    this.timer = 0;
    this.openedAt = 0;
    this.heardAt = 0; // or 0, until this stream's first bytes
    this.saidHereAt = 0;
    this.saidLooking = false;
    this.ended = false;
    document.addEventListener("visibilitychange", () => this.onVisibility());
    addEventListener("online", () => this.open());
    addEventListener("pageshow", (event) => event.persisted && this.open());
    addEventListener("pagehide", () => {
      this.sayHere(false);
      this.close();
    });
    // Browsers that put hidden tabs to sleep spare one that holds a lock.
    navigator.locks?.request(this.page, () => new Promise(() => {})).catch(() => {});
    this.open();
  }

  /** @private */
  async open() {
    this.close();
    if (this.ended) return;
    const { signal } = (this.reading = new AbortController());
    const files = document.documentElement.dataset.files ?? "";
    const opening = { page: this.page, looking: !document.hidden, files, language: boot.language };
    this.saidLooking = opening.looking;
    this.openedAt = this.saidHereAt = Date.now();
    this.timer = setTimeout(() => this.onSilence(), this.openingMs);
    const [onBytes, onEvent] = [this.onBytes.bind(this), this.onEvent.bind(this)];
    await readEvents(opening, signal, onBytes, onEvent).catch(() => {});
    if (!signal.aborted) this.retry(RETRY_MS);
  }

  /** @private */
  onBytes() {
    const now = Date.now();
    if (!this.heardAt) this.allowForOpening(2 * (now - this.openedAt));
    this.heardAt = now;
    this.wayBack.withdraw();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.onSilence(), this.silenceMs);
    // The stream drives this, and not a timer, since a hidden tab's timers are slowed.
    const looking = !document.hidden;
    const due = looking !== this.saidLooking || now - this.saidHereAt >= HERE_EVERY_MS;
    if (due) this.sayHere(looking);
  }

  /**
   * @private
   * @param {string} name
   * @param {any} data
   */
  onEvent(name, data) {
    if (name === "scene" || name === "change") {
      const first = this.latest === null;
      const latest = name === "scene" ? data : patched(this.latest, data);
      this.latest = latest;
      this.calling.onScene(latest.scene, first);
      // A fault in drawing is reported, and is not taken for a broken link.
      queueMicrotask(() => this.listener.onScene(latest.scene, latest.stamp, first));
    } else if (name === "reload" || name === "closed") {
      this.ended = true;
      this.close();
      if (name === "reload") location.reload();
      else queueMicrotask(() => this.listener.onClosed(data.message));
    }
  }

  /** A hidden tab keeps its stream, so that the guest's turn can still reach it. @private */
  onVisibility() {
    const alive = Date.now() - this.heardAt < this.silenceMs;
    if (document.hidden || alive) this.sayHere(!document.hidden);
    else this.open();
  }

  /**
   * @private
   * @param {boolean} looking
   */
  sayHere(looking) {
    if (this.ended) return;
    [this.saidHereAt, this.saidLooking] = [Date.now(), looking];
    // If this is lost, so is the stream, whose silence is noticed.
    post("/here", { page: this.page, looking }, LONGEST_OPENING_MS).catch(() => {});
  }

  /** @private */
  get silenceMs() {
    return BEAT_MS + this.openingMs;
  }

  /**
   * @private
   * @param {number} wanted
   */
  allowForOpening(wanted) {
    this.openingMs = Math.min(Math.max(wanted, SHORTEST_OPENING_MS), LONGEST_OPENING_MS);
  }

  /** @private */
  onSilence() {
    if (!this.heardAt) this.allowForOpening(2 * this.openingMs);
    this.retry(0);
  }

  /**
   * @private
   * @param {number} delay
   */
  retry(delay) {
    this.close();
    this.listener.onLost();
    this.wayBack.offerSoon();
    this.timer = setTimeout(() => this.open(), delay);
  }

  /** @private */
  close() {
    clearTimeout(this.timer);
    this.reading?.abort();
    [this.reading, this.latest, this.heardAt] = [null, null, 0];
  }
}
