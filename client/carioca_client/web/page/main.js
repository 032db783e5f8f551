import { ignoreDoubleTaps } from "./controls/double_taps.js";
import { unlockSound } from "./device/alerts.js";
import { renewWakeLock } from "./device/wake_lock.js";
import { byId, element, fill } from "./draw/elements.js";
import { boot, label } from "./link/boot.js";
import { entrance, titleScreen } from "./rooms/entrance.js";

const RELOAD_MS = 2000;

ignoreDoubleTaps();
addEventListener("click", unlockSound);
addEventListener("click", renewWakeLock);
document.addEventListener("visibilitychange", renewWakeLock);

// A newcomer's name is asked for first, and the game arrives while it is typed.
const loading = import("./app.js").catch(() => null);

/** @param {string} name */
async function enter(name) {
  boot.name = name;
  fill(byId("screen"), titleScreen(element("p", { class: "status" }, label("connecting"))));
  const loaded = await loading;
  if (loaded) new loaded.App();
  else setTimeout(() => location.reload(), RELOAD_MS);
}

if (boot.name === null) fill(byId("screen"), entrance(enter));
else enter(boot.name);
