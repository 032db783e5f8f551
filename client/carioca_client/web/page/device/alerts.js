// Sounds, vibration and the voice that calls a turn.

import { boot, label } from "../link/boot.js";
import { isOn } from "./switches.js";

/** @import { Switch } from "./switches.js" */

// Each note is a pitch in hertz; they follow one another.
const TUNES = {
  turn: { notes: [659, 880], volume: 0.3, vibration: [140, 70, 140] },
  buy: { notes: [740, 740], volume: 0.22, vibration: [80] },
  vote: { notes: [587, 784], volume: 0.22, vibration: [80] },
  alarm: { notes: [440, 349, 440, 349], volume: 0.3, vibration: [400] },
  chat: { notes: [1175], volume: 0.08, vibration: [] },
  result: { notes: [523, 659, 784, 1047], volume: 0.2, vibration: [] },
};
const NOTE_S = 0.13;
const RING_S = 0.55;

/** @type {AudioContext | null} */
let audio = null;
let wasHidden = false;
let hasSpoken = false;
document.addEventListener("visibilitychange", () => (wasHidden = true));

/**
 * Lets the guest hear or feel what they have just switched on.
 * @param {Switch} name
 */
export function demonstrate(name) {
  unlockSound();
  if (name === "sound") play("turn");
  if (name === "vibration") vibrate("turn");
  if (name === "voice") callTurn();
}

/**
 * Call at every tap. Only a tap may start the sound, and after a locked screen iOS can leave a
 * context that never resumes, so that one is replaced.
 */
export function unlockSound() {
  // Safari speaks unbidden only once it has spoken during a tap.
  if (isOn("voice") && !hasSpoken) say("");
  if (!isOn("sound") || (audio && !wasHidden)) return;
  wasHidden = false;
  audio?.close();
  audio = new AudioContext();
}

/** @param {keyof typeof TUNES} tune */
export function announce(tune) {
  play(tune);
  vibrate(tune);
  if (tune === "turn") callTurn();
}

function callTurn() {
  if (isOn("voice")) say(label("spoken_turn", { name: boot.name ?? "" }));
}

/** @param {string} text */
function say(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = boot.language;
  hasSpoken = true;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/** @param {keyof typeof TUNES} tune */
function vibrate(tune) {
  const allowed = navigator.userActivation?.hasBeenActive !== false;
  const { vibration } = TUNES[tune];
  if (allowed && isOn("vibration") && vibration.length) navigator.vibrate(vibration);
}

/** @param {keyof typeof TUNES} tune */
function play(tune) {
  if (!audio || !isOn("sound")) return;
  if (audio.state !== "running") audio.resume().catch(() => {});
  const { notes, volume } = TUNES[tune];
  for (const [order, frequency] of notes.entries()) {
    const start = audio.currentTime + order * NOTE_S;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(volume, start + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + RING_S);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + RING_S);
  }
}
