// What each device remembers about how its owner likes to see and hear the game.

/** @typedef {"large_cards" | "four_colours" | "voice" | "sound" | "vibration"} Switch */

/** @type {Switch[]} */
const ON_AT_FIRST = ["sound", "vibration"];
/** CSS follows these, as classes of the whole page. @type {Switch[]} */
const LOOKS = ["large_cards", "four_colours"];

/** Those that this browser can honour. Safari on iOS cannot vibrate. */
export const SWITCHES = /** @type {Switch[]} */ (
  [
    ...LOOKS,
    "speechSynthesis" in window && "voice",
    "sound",
    "vibrate" in navigator && "vibration",
  ].filter(Boolean)
);

/** @param {Switch} name */
export function isOn(name) {
  const stored = localStorage.getItem(name);
  return SWITCHES.includes(name) && (stored ? stored === "on" : ON_AT_FIRST.includes(name));
}

/** @param {Switch} name */
export function toggle(name) {
  localStorage.setItem(name, isOn(name) ? "off" : "on");
  applyLooks();
  dispatchEvent(new Event("switched"));
}

export function applyLooks() {
  for (const name of LOOKS) {
    document.documentElement.classList.toggle(name.replace("_", "-"), isOn(name));
  }
}
