// The way back in, for a page that cannot reconnect.
//
// A browser's exception for the gateway's certificate lapses, in Chrome after a week. Every request
// then fails as if the Wi-Fi were down, and only loading a page brings the warning back.

import { boot, label } from "./boot.js";
import { Notice } from "./notice.js";

const OFFER_AFTER_MS = 12_000;

/** The plain first page, which shows the taps that pass the warning. It is on the port before. */
function firstPage() {
  if (boot.far || location.protocol !== "https:") return "/";
  return `http://${location.hostname}:${Number(location.port || 443) - 1}/`;
}

export class WayBack {
  constructor() {
    this.timer = 0;
    this.notice = new Notice(label(boot.far ? "still_lost_far" : "still_lost"));
    this.notice.addButton("way_back", label("way_back"), () => location.assign(firstPage()));
  }

  offerSoon() {
    this.timer ||= setTimeout(() => this.notice.show(), OFFER_AFTER_MS);
  }

  withdraw() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.notice.hide();
  }
}
