// The time that is left for a turn or a buy, as a bar and in seconds.

import { element, setText } from "../../../drawing/elements.js";
import { label } from "../link/boot.js";

/** @import { Countdown } from "../link/scene.js" */

const TICK_MS = 100;
const URGENT_SHARE = 0.34;

export class Clock {
  constructor() {
    this.bar = element("div", { class: "clock-left" });
    this.seconds = element("span");
    const track = element("div", { class: "clock-track" }, this.bar);
    this.root = element(
      "div",
      { class: "clock", role: "timer", hidden: true },
      track,
      this.seconds,
    );
    this.timer = 0;
  }

  /** @param {Countdown | null} countdown */
  set(countdown) {
    clearInterval(this.timer);
    this.root.hidden = !countdown;
    if (!countdown) return;
    const end = Date.now() + countdown.left * 1000;
    const tick = () => {
      const left = Math.max(0, end - Date.now()) / 1000;
      const share = Math.min(1, left / countdown.total);
      setText(this.seconds, label("seconds", { count: Math.ceil(left) }));
      this.bar.style.transform = `scaleX(${share})`;
      this.root.classList.toggle("urgent", share < URGENT_SHARE);
      if (!left) clearInterval(this.timer);
    };
    this.timer = setInterval(tick, TICK_MS);
    tick();
  }
}
