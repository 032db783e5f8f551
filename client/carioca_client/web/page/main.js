import { App } from "./app.js";
import { ignoreDoubleTaps } from "./controls/double_taps.js";
import { unlockSound } from "./device/alerts.js";
import { renewWakeLock } from "./device/wake_lock.js";
import { byId, element, fill } from "../../drawing/elements.js";
import { boot, label } from "./link/boot.js";
import { entrance, titleScreen } from "./rooms/entrance.js";

ignoreDoubleTaps();
addEventListener("click", unlockSound);
addEventListener("click", renewWakeLock);
document.addEventListener("visibilitychange", renewWakeLock);

/** @param {string} name */
function enter(name) {
  boot.name = name;
  fill(byId("screen"), titleScreen(element("p", { class: "status" }, label("connecting"))));
  new App();
}

if (boot.name === null) fill(byId("screen"), entrance(enter));
else enter(boot.name);
